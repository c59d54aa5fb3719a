package org.batonmpi.cli.bench.rank;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Pairs of threads in ping-pong, each pair on a tag of its own. The size is the number of pairs. */
final class Threads {
    private static final int ROUND_TRIPS = 10_000;
    private static final int MIN_EACH = 10;

    private Threads() {}

    static Kernel kernel(Task task, Thread.Builder builder) {
        int pairs = (int) task.size();
        int each = Math.max(MIN_EACH, ROUND_TRIPS / pairs);
        Block[] out = Block.many(task.kind(), Double.BYTES, pairs);
        Block[] in = Block.many(task.kind(), Double.BYTES, pairs);
        PingPongs pingPongs = new PingPongs(task);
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
