package org.batonmpi.cli.bench;

import java.util.stream.DoubleStream;

/** The values below which a quarter, a half and three quarters of a sample lie, interpolated between neighbours. */
record Quartiles(double lower, double median, double upper, int count) {
    static Quartiles of(DoubleStream sample) {
        double[] sorted = sample.sorted().toArray();
        return new Quartiles(at(sorted, 0.25), at(sorted, 0.5), at(sorted, 0.75), sorted.length);
    }

    private static double at(double[] sorted, double share) {
        double place = share * (sorted.length - 1);
        double below = sorted[(int) Math.floor(place)];
        double above = sorted[(int) Math.ceil(place)];
        return below + (above - below) * (place - Math.floor(place));
    }
}
