package org.batonmpi.cli.bench.program;

import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Edit distances between pairs of sequences. Each rank fills a strip of the table's columns and passes each row's last cell to
 * the next rank, so the ranks form a pipeline.
 */
public final class Alignment {
    private static final int PAIRS = 32_000;
    private static final int ROWS = 1000;
    private static final int COLUMNS_PER_RANK = 40;

    private Alignment() {}

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int ranks = world.getSize();
        byte[] down = new byte[ROWS];
        byte[] across = new byte[ranks * COLUMNS_PER_RANK];
        byte[] strip = new byte[COLUMNS_PER_RANK];
        long[] score = new long[1];
        long checksum = 0;
        for (int pair = 0, pairs = Inputs.scaled(PAIRS, args); pair < pairs; pair++) {
            if (rank == 0) {
                invent(down, 2L * pair);
                invent(across, 2L * pair + 1);
            }
            world.bcast(down, ROWS, MPI.BYTE, 0);
            world.scatter(across, COLUMNS_PER_RANK, MPI.BYTE, strip, COLUMNS_PER_RANK, MPI.BYTE, 0);
            score[0] = align(down, strip, rank, ranks);
            world.bcast(score, 1, MPI.LONG, ranks - 1);
            checksum += score[0];
        }
        if (rank == 0 && align(down, across, 0, 1) != score[0]) {
            throw new IllegalStateException("one rank alone finds other distances");
        }
        stopwatch.report(rank, (double) (checksum % Inputs.MODULUS));
        MPI.Finalize();
    }

    private static void invent(byte[] bases, long seed) {
        for (int i = 0; i < bases.length; i++) {
            bases[i] = (byte) (Inputs.random(seed * ROWS + i) % 4);
        }
    }

    /** Returns the sum of the distances in the strip's last column. */
    private static long align(byte[] down, byte[] strip, int stage, int stages) throws MPIException {
        int[] row = new int[strip.length + 1];
        for (int column = 0; column < row.length; column++) {
            row[column] = stage * strip.length + column;
        }
        int[] edge = new int[1];
        long sum = 0;
        for (int i = 0; i < down.length; i++) {
            edge[0] = i + 1;
            if (stage > 0) {
                MPI.COMM_WORLD.recv(edge, 1, MPI.INT, stage - 1, 0);
            }
            edge[0] = advance(row, strip, down[i], edge[0]);
            sum += edge[0];
            if (stage < stages - 1) {
                MPI.COMM_WORLD.send(edge, 1, MPI.INT, stage + 1, 0);
            }
        }
        return sum;
    }

    private static int advance(int[] row, byte[] strip, byte base, int first) {
        int diagonal = row[0];
        int left = first;
        row[0] = first;
        for (int column = 0; column < strip.length; column++) {
            int above = row[column + 1];
            int changed = diagonal + Math.min(1, strip[column] ^ base);
            left = Math.min(left + 1, Math.min(above + 1, changed));
            row[column + 1] = left;
            diagonal = above;
        }
        return left;
    }
}
