package org.batonmpi.cli.bench.program;

import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Running totals of frames of readings, in the mpiJava dialect. Rank 0 scatters each frame, a scan joins the ranks' totals, and
 * rank 0 gathers the result.
 */
public final class PrefixSums {
    private static final int FRAMES = 110_000;
    private static final int READINGS = 100_001;
    private static final int MASK = 1023;

    private PrefixSums() {}

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.Rank();
        int ranks = world.Size();
        int[] counts = new int[ranks];
        int[] starts = new int[ranks];
        for (int r = 0; r < ranks; r++) {
            starts[r] = r * READINGS / ranks;
            counts[r] = (r + 1) * READINGS / ranks - starts[r];
        }
        int[] frame = new int[READINGS];
        int[] totals = new int[READINGS];
        int[] part = new int[counts[rank]];
        int[] upToHere = new int[1];
        for (int i = 0; i < READINGS; i++) {
            frame[i] = Inputs.random(i) & MASK;
        }
        long checksum = 0;
        for (int step = 0, steps = Inputs.scaled(FRAMES, args); step < steps; step++) {
            if (rank == 0) {
                change(frame, totals);
            }
            world.Scatterv(frame, 0, counts, starts, MPI.INT, part, 0, part.length, MPI.INT, 0);
            int mine = accumulate(part);
            world.Scan(new int[] {mine}, 0, upToHere, 0, 1, MPI.INT, MPI.SUM);
            raise(part, upToHere[0] - mine);
            world.Gatherv(part, 0, part.length, MPI.INT, totals, 0, counts, starts, MPI.INT, 0);
            checksum += totals[Inputs.random(step) % READINGS];
        }
        for (int i = 0; rank == 0 && i < READINGS; i++) {
            if (totals[i] != frame[i] + (i == 0 ? 0 : totals[i - 1])) {
                throw new IllegalStateException("total " + i + " is wrong");
            }
        }
        stopwatch.report(rank, (double) (checksum % Inputs.MODULUS));
        MPI.Finalize();
    }

    /** Each frame depends on all the totals of the one before. */
    private static void change(int[] frame, int[] totals) {
        for (int i = 0; i < frame.length; i++) {
            frame[i] = (frame[i] + (totals[i] >> 3)) & MASK;
        }
    }

    private static int accumulate(int[] values) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i];
            values[i] = sum;
        }
        return sum;
    }

    private static void raise(int[] values, int offset) {
        for (int i = 0; i < values.length; i++) {
            values[i] += offset;
        }
    }
}
