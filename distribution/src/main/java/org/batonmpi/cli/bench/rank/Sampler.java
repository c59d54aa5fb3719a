package org.batonmpi.cli.bench.rank;

import java.io.IOException;
import java.util.Arrays;

/** Warms a kernel up and times it. Every rank learns the slowest rank's times, so all take the same decisions. */
final class Sampler {
    private static final int BATCHES = 15;
    private static final int MIN_BATCHES = 3;
    private static final int MAX_BATCHES = 1000;
    private static final double SLICE_NS = 15e6;
    private static final double SETTLED_NS = 1e6;

    /** How many times the warm-up two ranks may spend on compiling a case. */
    private static final int COMPILE_LIMIT = 80;

    private final double warmNs;
    private final double measureNs;
    private final JvmSettler settler = new JvmSettler();

    Sampler(double warmMs, double measureMs) throws IOException {
        warmNs = warmMs * 1e6;
        measureNs = measureMs * 1e6;
    }

    /** Returns the median batch's microseconds per operation, having checked the payload and closed the kernel. */
    double measure(RankCase rankCase, Kernel kernel) {
        long steps = warmUp(rankCase, kernel);
        double[] samples = new double[MAX_BATCHES];
        int taken = 0;
        for (double spent = 0; taken < MIN_BATCHES || (spent < measureNs && taken < MAX_BATCHES); taken++) {
            samples[taken] = batch(rankCase, kernel, steps);
            spent += samples[taken];
        }
        kernel.check(rankCase);
        kernel.close().run();
        return median(Arrays.copyOf(samples, taken)) / (double) steps / kernel.operations() / 1e3;
    }

    /** Runs slices until the last {@code warmNs} of them gave no compiler work. Returns the steps that fill a batch. */
    long warmUp(RankCase rankCase, Kernel kernel) {
        settler.touchYoungHeap();
        kernel.fill(rankCase);
        long deadlineNs = System.nanoTime() + (long) (COMPILE_LIMIT * warmNs * rankCase.ranks() / 2);
        long compiledNs = settler.rest(deadlineNs);
        long steps = 1;
        for (double settled = 0; settled < warmNs; ) {
            double slice = 0;
            while (slice < Math.min(SLICE_NS, warmNs)) {
                double elapsed = batch(rankCase, kernel, steps);
                slice += elapsed;
                steps = Math.clamp((long) (steps * measureNs / BATCHES / elapsed), 1, 4 * steps);
            }
            long beforeNs = compiledNs;
            compiledNs = settler.rest(deadlineNs);
            boolean compiling = compiledNs - beforeNs > SETTLED_NS && System.nanoTime() < deadlineNs;
            settled = rankCase.calls().max(compiling ? 1 : 0) > 0 ? 0 : settled + slice;
        }
        return steps;
    }

    /** Returns the nanoseconds that the slowest rank took. */
    static double batch(RankCase rankCase, Kernel kernel, long steps) {
        long start = System.nanoTime();
        repeat(kernel.step(), steps);
        return rankCase.calls().max((double) (System.nanoTime() - start));
    }

    static void repeat(Runnable step, long steps) {
        for (long i = 0; i < steps; i++) {
            step.run();
        }
    }

    static double median(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[sorted.length / 2];
    }
}
