package org.batonmpi.cli.bench.program;

import mpi.MPI;
import mpi.MPIException;

/** Transposes a matrix again and again, adding one to it each time. A rank keeps its rows as one square block for each rank. */
public final class Transposes {
    private static final int STEPS = 15_000;
    private static final int ORDER = 880;

    private Transposes() {}

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        int rank = MPI.COMM_WORLD.getRank();
        int ranks = MPI.COMM_WORLD.getSize();
        int steps = Inputs.scaled(STEPS, args);
        int side = ORDER / ranks;
        int block = side * side;
        double[] matrix = new double[ranks * block];
        double[] turned = new double[ranks * block];
        for (int i = 0; i < matrix.length; i++) {
            matrix[i] = element(rank * side + i % block / side, i / block * side + i % side);
        }
        for (int step = 0; step < steps; step++) {
            for (int start = 0; start < matrix.length; start += block) {
                transpose(matrix, turned, start, side);
            }
            MPI.COMM_WORLD.allToAll(turned, block, MPI.DOUBLE, matrix, block, MPI.DOUBLE);
        }
        double checksum = 0;
        for (int i = 0; i < matrix.length; i++) {
            int row = rank * side + i % block / side;
            int column = i / block * side + i % side;
            if (matrix[i] != steps + (steps % 2 == 0 ? element(row, column) : element(column, row))) {
                throw new IllegalStateException("row " + row + " is wrong in column " + column);
            }
            checksum += matrix[i];
        }
        stopwatch.report(rank, checksum % Inputs.MODULUS);
        MPI.Finalize();
    }

    private static double element(int down, int across) {
        return down * ORDER + across;
    }

    private static void transpose(double[] from, double[] to, int start, int side) {
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                to[start + row * side + column] = from[start + column * side + row] + 1;
            }
        }
    }
}
