package org.batonmpi.cli.bench.rank;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Pairs of threads in ping-pong, each pair on a tag of its own. The size is the number of pairs. */
final class ThreadKernel {
    private static final int ROUND_TRIPS = 10_000;
    private static final int MIN_EACH = 10;

    private ThreadKernel() {}

    static Kernel kernel(RankCase rankCase, Thread.Builder builder) {
        int pairs = (int) rankCase.size();
        int each = Math.max(MIN_EACH, ROUND_TRIPS / pairs);
        MessageBuffer[] out = MessageBuffer.many(rankCase.kind(), Double.BYTES, pairs);
        MessageBuffer[] in = MessageBuffer.many(rankCase.kind(), Double.BYTES, pairs);
        PingPongKernels pingPongs = new PingPongKernels(rankCase);
        return Kernel.of(out, in, 2 * each * pairs, pingPongs::fromPeer, () -> {
            try (ExecutorService threads = Executors.newThreadPerTaskExecutor(builder.factory())) {
                for (int tag = 0; tag < pairs; tag++) {
                    Runnable roundTrip = pingPongs.turns(out[tag], in[tag], tag);
                    threads.execute(() -> Sampler.repeat(roundTrip, each));
                }
            }
        });
    }
}
