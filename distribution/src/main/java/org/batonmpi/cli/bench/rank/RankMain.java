package org.batonmpi.cli.bench.rank;

import java.io.IOException;
import mpi.MPI;

/** A rank of a benchmark. Rank 0 prints {@code result CASE VALUE} for each case. */
public final class RankMain {
    private RankMain() {}

    /** Takes the milliseconds of warm-up and of measuring, then the cases. */
    public static void main(String[] launched) throws IOException, InterruptedException {
        String[] args = MPI.Init(launched);
        for (int i = 2; i < args.length; i++) {
            Task task = Task.parse(args[i]);
            double value = 0;
            // The launcher's caller times these three, from outside.
            switch (task.name()) {
                case "start" -> {}
                case "halo" -> HaloSolver.run((int) task.size());
                case "sort" -> SampleSort.run((int) task.size());
                default -> value = measure(task, new Sampler(Double.parseDouble(args[0]), Double.parseDouble(args[1])));
            }
            if (task.rank() == 0) {
                System.out.println(String.join(" ", "result", args[i], Double.toString(value)));
            }
        }
        MPI.Finalize();
    }

    private static double measure(Task task, Sampler sampler) throws IOException, InterruptedException {
        return switch (task.name()) {
            case "cold" -> Gauges.timeToFullSpeed(task);
            case "alloc" -> Gauges.allocation(task, sampler, new PingPongs(task).latency());
            case "alloc-stream" -> Gauges.allocation(task, sampler, Queues.stream(task));
            case "idle" -> Gauges.idle(task);
            case "flood" -> Gauges.flood(task);
            case "peer-memory" -> Gauges.memoryPerPeer(task);
            case "swap" -> Swaps.pause(task, sampler);
            case "revisit" -> Swaps.revisit(task, sampler);
            default -> sampler.measure(task, kernel(task));
        };
    }

    private static Kernel kernel(Task task) {
        return switch (task.name()) {
            case "latency" -> new PingPongs(task).latency();
            case "echo" -> new PingPongs(task).echo();
            case "strided" -> new PingPongs(task).strided();
            case "nested" -> new PingPongs(task).nested();
            case "object" -> new PingPongs(task).object();
            case "ssend" -> new PingPongs(task).synchronous();
            case "sendrecv" -> new PingPongs(task).exchange();
            case "probe" -> new PingPongs(task).probe();
            case "mprobe" -> new PingPongs(task).matchedProbe();
            case "persistent" -> new PingPongs(task).persistent();
            case "stream" -> Queues.stream(task);
            case "match", "waitany", "unexpected" -> Queues.deep(task);
            case "threads" -> Threads.kernel(task, Thread.ofPlatform());
            case "virtual-threads" -> Threads.kernel(task, Thread.ofVirtual());
            case "put" -> new OneSided(task).put();
            case "get" -> new OneSided(task).get();
            case "fetchop" -> new OneSided(task).fetchAndAdd();
            case "write" -> FileWrite.kernel(task);
            default -> new Collectives(task).kernel();
        };
    }
}
