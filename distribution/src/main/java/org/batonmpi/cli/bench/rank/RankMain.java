package org.batonmpi.cli.bench.rank;

import java.io.IOException;
import mpi.MPI;

/** A rank of every case but the whole programs. Rank 0 prints {@code result CASE VALUE} for each case. */
public final class RankMain {
    private RankMain() {}

    /** Takes the milliseconds of warm-up and of measuring, then the cases. */
    public static void main(String[] launched) throws IOException, InterruptedException {
        String[] args = MPI.Init(launched);
        for (int i = 2; i < args.length; i++) {
            RankCase rankCase = RankCase.parse(args[i]);
            // An empty job is timed from outside.
            double value = rankCase.name().equals("start")
                    ? 0
                    : measure(rankCase, new Sampler(Double.parseDouble(args[0]), Double.parseDouble(args[1])));
            if (rankCase.rank() == 0) {
                System.out.println(String.join(" ", "result", args[i], Double.toString(value)));
            }
        }
        MPI.Finalize();
    }

    private static double measure(RankCase rankCase, Sampler sampler) throws IOException, InterruptedException {
        return switch (rankCase.name()) {
            case "cold" -> WarmUpMeasurements.timeToFullSpeed(rankCase, new PingPongKernels(rankCase).latency());
            case "cold-stream" -> WarmUpMeasurements.timeToFullSpeed(rankCase, QueueKernels.stream(rankCase));
            case "cold-allreduce" ->
                WarmUpMeasurements.timeToFullSpeed(rankCase, new CollectiveKernels(rankCase).allReduce());
            case "alloc" -> ResourceMeasurements.allocation(rankCase, sampler, new PingPongKernels(rankCase).latency());
            case "alloc-stream" -> ResourceMeasurements.allocation(rankCase, sampler, QueueKernels.stream(rankCase));
            case "idle" -> ResourceMeasurements.idle(rankCase);
            case "flood" -> ResourceMeasurements.flood(rankCase);
            case "peer-memory" -> ResourceMeasurements.memoryPerPeer(rankCase);
            case "swap" -> SwapMeasurements.pause(rankCase, sampler);
            case "first-use" -> SwapMeasurements.firstUse(rankCase, sampler);
            case "revisit" -> SwapMeasurements.revisit(rankCase, sampler);
            default -> sampler.measure(rankCase, kernel(rankCase));
        };
    }

    private static Kernel kernel(RankCase rankCase) {
        return switch (rankCase.name()) {
            case "latency" -> new PingPongKernels(rankCase).latency();
            case "echo" -> new PingPongKernels(rankCase).echo();
            case "strided" -> new PingPongKernels(rankCase).strided();
            case "nested" -> new PingPongKernels(rankCase).nested();
            case "object" -> new PingPongKernels(rankCase).object();
            case "ssend" -> new PingPongKernels(rankCase).synchronous();
            case "sendrecv" -> new PingPongKernels(rankCase).exchange();
            case "probe" -> new PingPongKernels(rankCase).probe();
            case "mprobe" -> new PingPongKernels(rankCase).matchedProbe();
            case "persistent" -> new PingPongKernels(rankCase).persistent();
            case "stream" -> QueueKernels.stream(rankCase);
            case "match", "waitany", "unexpected" -> QueueKernels.deep(rankCase);
            case "threads" -> ThreadKernel.kernel(rankCase, Thread.ofPlatform());
            case "virtual-threads" -> ThreadKernel.kernel(rankCase, Thread.ofVirtual());
            case "put" -> new OneSidedKernels(rankCase).put();
            case "get" -> new OneSidedKernels(rankCase).get();
            case "fetchop" -> new OneSidedKernels(rankCase).fetchAndAdd();
            case "write" -> FileWriteKernel.kernel(rankCase);
            default -> new CollectiveKernels(rankCase).kernel();
        };
    }
}
