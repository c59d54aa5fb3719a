package org.batonmpi.cli.bench.rank;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.Transports;

/** What changing the netmod costs, at the time and afterwards. */
final class SwapMeasurements {
    private static final int UNCOUNTED = 50;
    private static final long BETWEEN_NS = 2_000_000;

    private SwapMeasurements() {}

    /** Returns the median, over as many swaps as the size says, of the longest round trip in a swap, in microseconds. */
    static double pause(RankCase rankCase, Sampler sampler) {
        MessageBuffer block = MessageBuffer.of(rankCase.kind(), Double.BYTES);
        sampler.warmUp(rankCase, new PingPongKernels(rankCase).echo());
        if (rankCase.rank() == 1) {
            while (MPI.COMM_WORLD
                            .recv(block.buffer(), 1, block.type(), 0, MPI.ANY_TAG)
                            .getTag()
                    == 0) {
                rankCase.calls().send(block, 0, 0);
            }
            return 0;
        }
        AtomicLong longestNs = new AtomicLong();
        CompletableFuture<double[]> pauses =
                CompletableFuture.supplyAsync(() -> swap((int) rankCase.size(), longestNs));
        Runnable roundTrip = new PingPongKernels(rankCase).turns(block, block);
        for (long last = System.nanoTime(); !pauses.isDone(); ) {
            roundTrip.run();
            long now = System.nanoTime();
            longestNs.accumulateAndGet(now - last, Math::max);
            last = now;
        }
        rankCase.calls().send(block, 1, 1);
        return Sampler.median(pauses.join());
    }

    private static double[] swap(int swaps, AtomicLong longestNs) {
        Transports transports = Baton.transports();
        String home = transports.routeTo(1);
        String away = home.equals("tcp") ? "shm" : "tcp";
        double[] pauses = new double[UNCOUNTED + swaps];
        for (int i = 0; i < pauses.length; i++) {
            longestNs.set(0);
            transports.use(i % 2 == 0 ? away : home);
            LockSupport.parkNanos(BETWEEN_NS);
            pauses[i] = longestNs.get() / 1e3;
        }
        return Arrays.copyOfRange(pauses, UNCOUNTED, pauses.length);
    }

    /** Returns the latency on the first netmod after the ping-pong has grown hot on each of the five. */
    static double revisit(RankCase rankCase, Sampler sampler) {
        Transports transports = Baton.transports();
        String home = transports.routeTo(rankCase.peer());
        Kernel kernel = new PingPongKernels(rankCase).latency();
        for (String netmod : List.of("shm", "tcp", "portals4", "llc", "mxm", home)) {
            if (rankCase.rank() == 0) {
                transports.use(netmod);
            }
            sampler.warmUp(rankCase, kernel);
        }
        return sampler.measure(rankCase, kernel);
    }
}
