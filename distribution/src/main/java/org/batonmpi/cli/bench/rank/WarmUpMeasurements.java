package org.batonmpi.cli.bench.rank;

import java.util.ArrayList;
import java.util.List;

/** How long a new JVM takes to reach its full speed. */
final class WarmUpMeasurements {
    private static final double RUN_NS = 3e9;
    private static final double BATCH_NS = 2e6;
    private static final double FULL_SPEED = 1.25;

    private record Batch(long startNs, double stepNs) {}

    private WarmUpMeasurements() {}

    /** Returns the milliseconds from the first message to the first batch within 25% of the last batches' speed. */
    static double timeToFullSpeed(RankCase rankCase, Kernel kernel) {
        List<Batch> batches = new ArrayList<>();
        kernel.fill(rankCase);
        long steps = 1;
        for (double spent = 0; spent < RUN_NS; ) {
            long startNs = System.nanoTime();
            double elapsed = Sampler.batch(rankCase, kernel, steps);
            batches.add(new Batch(startNs, elapsed / (double) steps));
            spent += elapsed;
            steps = Sampler.stepsToFill(BATCH_NS, steps, elapsed);
        }
        kernel.check(rankCase);
        double limit = FULL_SPEED
                * Sampler.median(batches.stream()
                        .skip(batches.size() * 3L / 4)
                        .mapToDouble(Batch::stepNs)
                        .toArray());
        Batch first = batches.stream()
                .filter(batch -> batch.stepNs() <= limit)
                .findFirst()
                .orElseThrow();
        return (first.startNs() - batches.getFirst().startNs()) / 1e6;
    }
}
