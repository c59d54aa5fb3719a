package org.batonmpi.cli.bench.program;

import mpi.MPI;
import mpi.MPIException;

/** Fits 2 MB of weights to every rank's samples by least squares, summing the ranks' gradients at each step. */
public final class GradientDescent {
    private static final int STEPS = 14_000;
    private static final int WEIGHTS = 250_000;
    private static final double RATE = 0.001;

    private GradientDescent() {}

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        int rank = MPI.COMM_WORLD.getRank();
        int ranks = MPI.COMM_WORLD.getSize();
        int steps = Inputs.scaled(STEPS, args);
        double[] samples = new double[WEIGHTS];
        double[] weights = new double[WEIGHTS];
        double[] gradient = new double[WEIGHTS];
        double[] total = new double[WEIGHTS];
        for (int i = 0; i < WEIGHTS; i++) {
            samples[i] = sample(rank, i);
        }
        for (int step = 0; step < steps; step++) {
            differentiate(weights, samples, gradient);
            MPI.COMM_WORLD.allReduce(gradient, total, WEIGHTS, MPI.DOUBLE, MPI.SUM);
            descend(weights, total, RATE / ranks);
        }
        stopwatch.report(rank, check(weights, ranks, steps));
        MPI.Finalize();
    }

    private static double sample(int rank, int i) {
        return Inputs.fraction((long) rank * WEIGHTS + i);
    }

    private static void differentiate(double[] weights, double[] samples, double[] gradient) {
        for (int i = 0; i < WEIGHTS; i++) {
            gradient[i] = weights[i] - samples[i];
        }
    }

    private static void descend(double[] weights, double[] gradient, double rate) {
        for (int i = 0; i < WEIGHTS; i++) {
            weights[i] -= rate * gradient[i];
        }
    }

    /** Each step closes the same share of the gap between a weight and the mean of its samples. Returns the weights' sum. */
    private static double check(double[] weights, int ranks, int steps) {
        double closed = 1 - Math.pow(1 - RATE, steps);
        double checksum = 0;
        for (int i = 0; i < WEIGHTS; i++) {
            double mean = 0;
            for (int rank = 0; rank < ranks; rank++) {
                mean += sample(rank, i) / ranks;
            }
            if (!(Math.abs(weights[i] - closed * mean) < 1e-9)) {
                throw new IllegalStateException("weight " + i + " is wrong");
            }
            checksum += weights[i];
        }
        return checksum;
    }
}
