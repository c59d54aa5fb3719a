package org.batonmpi.cli.bench.rank;

import java.util.Arrays;

/** Warms a kernel up and times it. Every rank learns the slowest rank's times, so all take the same decisions. */
final class Sampler {
    private static final int BATCHES = 15;
    private static final int MIN_BATCHES = 3;
    private static final int MAX_BATCHES = 1000;

    private final double warmNs;
    private final double measureNs;

    Sampler(double warmMs, double measureMs) {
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

    /** Runs the kernel for the time of the warm-up. Returns the steps that fill a batch. */
    long warmUp(RankCase rankCase, Kernel kernel) {
        kernel.fill(rankCase);
        rankCase.barrier();
        long steps = 1;
        for (double spent = 0; spent < warmNs; ) {
            double elapsed = batch(rankCase, kernel, steps);
            spent += elapsed;
            steps = stepsToFill(measureNs / BATCHES, steps, elapsed);
        }
        return steps;
    }

    /** Returns the steps for the next batch, given how long those of the last one took. */
    static long stepsToFill(double batchNs, long steps, double elapsedNs) {
        return Math.clamp((long) (steps * batchNs / elapsedNs), 1, 4 * steps);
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
