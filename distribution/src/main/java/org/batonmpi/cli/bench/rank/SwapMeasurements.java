package org.batonmpi.cli.bench.rank;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.Transports;

/** What changing the netmod costs, at the time and afterwards. */
final class SwapMeasurements {
    private static final long AFTER_SWAP_NS = 2_000_000;
    private static final long AFTER_FIRST_USE_NS = 200_000_000;

    private SwapMeasurements() {}

    /** Returns the median, over as many swaps as the size says, of the longest round trip in a swap, in microseconds. */
    static double pause(RankCase rankCase, Sampler sampler) {
        String home = Baton.transports().routeTo(rankCase.peer());
        String away = home.equals("tcp") ? "shm" : "tcp";
        List<String> netmods = IntStream.range(0, (int) rankCase.size())
                .mapToObj(i -> i % 2 == 0 ? away : home)
                .toList();
        return medianPauseNs(rankCase, sampler, netmods, AFTER_SWAP_NS) / 1e3;
    }

    /** Returns the longest round trip, in milliseconds, during and just after the job's first swap to the case's netmod. */
    static double firstUse(RankCase rankCase, Sampler sampler) {
        return medianPauseNs(rankCase, sampler, List.of(rankCase.netmod()), AFTER_FIRST_USE_NS) / 1e6;
    }

    /** Plays ping-pong while another thread of rank 0 moves the route to each netmod in turn. */
    private static double medianPauseNs(RankCase rankCase, Sampler sampler, List<String> netmods, long afterNs) {
        MessageBuffer block = MessageBuffer.of(rankCase.kind(), Double.BYTES);
        PingPongKernels pingPong = new PingPongKernels(rankCase);
        Runnable roundTrip = pingPong.turns(block, block);
        sampler.warmUp(rankCase, Kernel.of(block, block, 2, pingPong::fromPeer, roundTrip));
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
        CompletableFuture<double[]> pauses = CompletableFuture.supplyAsync(() -> swap(netmods, afterNs, longestNs));
        for (long last = System.nanoTime(); !pauses.isDone(); ) {
            roundTrip.run();
            long now = System.nanoTime();
            longestNs.accumulateAndGet(now - last, Math::max);
            last = now;
        }
        rankCase.calls().send(block, 1, 1);
        return Sampler.median(pauses.join());
    }

    private static double[] swap(List<String> netmods, long afterNs, AtomicLong longestNs) {
        Transports transports = Baton.transports();
        double[] pauses = new double[netmods.size()];
        for (int i = 0; i < pauses.length; i++) {
            if (transports.routeTo(1).equals(netmods.get(i))) {
                throw new IllegalStateException("the route is on " + netmods.get(i) + " already");
            }
            // The round trip under way may have begun before the swap, as when this thread was started.
            awaitRoundTrip(longestNs);
            longestNs.set(0);
            transports.use(netmods.get(i));
            LockSupport.parkNanos(afterNs);
            pauses[i] = (double) awaitRoundTrip(longestNs);
        }
        return pauses;
    }

    /** Waits until the round trip under way has ended, and returns the longest since the last reset. */
    private static long awaitRoundTrip(AtomicLong longestNs) {
        long earlierNs = longestNs.getAndSet(0);
        while (longestNs.get() == 0) {
            LockSupport.parkNanos(AFTER_SWAP_NS / 10);
        }
        return Math.max(earlierNs, longestNs.get());
    }

    /** Returns the latency on the first netmod after the ping-pong has grown hot on each of the five. */
    static double revisit(RankCase rankCase, Sampler sampler) {
        Transports transports = Baton.transports();
        String home = transports.routeTo(rankCase.peer());
        Kernel kernel = new PingPongKernels(rankCase).latency();
        for (String netmod : List.of("shm", "tcp", "portals4", "llc", "mxm")) {
            if (rankCase.rank() == 0) {
                transports.use(netmod);
            }
            sampler.warmUp(rankCase, kernel);
        }
        if (rankCase.rank() == 0) {
            transports.use(home);
        }
        return sampler.measure(rankCase, kernel);
    }
}
