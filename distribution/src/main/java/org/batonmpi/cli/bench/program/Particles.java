package org.batonmpi.cli.bench.program;

import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

/**
 * Bunches of particles go round a storage ring, of which each rank is one sector. At every turn rank 0 broadcasts the magnets'
 * settings and gathers what the monitors saw.
 */
public final class Particles {
    private static final int FILLS = 800;
    private static final int TURNS = 100;
    private static final int FEWEST = 12_500;
    private static final int MOST = 37_500;
    private static final int MONITORED = 64;

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank;
    private final int ranks;
    private double[] positions = new double[MOST];
    private double[] momenta = new double[MOST];
    private double[] spare = new double[MOST];
    private int count;

    private Particles(int rank, int ranks) {
        this.rank = rank;
        this.ranks = ranks;
    }

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        Particles sector = new Particles(MPI.COMM_WORLD.getRank(), MPI.COMM_WORLD.getSize());
        double checksum = 0;
        for (int fill = 0, fills = Inputs.scaled(FILLS, args); fill < fills; fill++) {
            sector.inject(fill);
            double before = sector.emittance();
            for (int turn = 0; turn < TURNS; turn++) {
                checksum += sector.turn(turn);
            }
            if (!(Math.abs(sector.emittance() / before - 1) < 1e-9)) {
                throw new IllegalStateException("the bunch came back changed");
            }
        }
        stopwatch.report(sector.rank, checksum);
        MPI.Finalize();
    }

    private void inject(int fill) {
        long bunch = (long) fill * ranks + rank;
        count = FEWEST + Inputs.random(bunch) % (MOST - FEWEST);
        for (int i = 0; i < count; i++) {
            positions[i] = Inputs.fraction(2 * (bunch * MOST + i)) - 0.5;
            momenta[i] = Inputs.fraction(2 * (bunch * MOST + i) + 1) - 0.5;
        }
    }

    /** Takes every bunch once round the ring. Returns, at rank 0, the sum of the squares of the monitored positions. */
    private double turn(int turn) throws MPIException {
        double[] angles = new double[ranks];
        for (int sector = 0; rank == 0 && sector < ranks; sector++) {
            angles[sector] = Inputs.fraction((long) turn * ranks + sector);
        }
        world.bcast(angles, ranks, MPI.DOUBLE, 0);
        for (int hop = 0; hop < ranks; hop++) {
            focus(positions, momenta, count, angles[rank]);
            int leaving = count;
            positions = pass(positions, leaving);
            momenta = pass(momenta, leaving);
        }
        double[] seen = new double[ranks * MONITORED];
        world.gather(positions, MONITORED, MPI.DOUBLE, seen, MONITORED, MPI.DOUBLE, 0);
        double spread = 0;
        for (int i = 0; rank == 0 && i < seen.length; i++) {
            spread += seen[i] * seen[i];
        }
        return spread;
    }

    private static void focus(double[] positions, double[] momenta, int count, double angle) {
        double cos = Math.cos(angle);
        double sin = Math.sin(angle);
        for (int i = 0; i < count; i++) {
            double position = positions[i];
            double momentum = momenta[i];
            positions[i] = cos * position + sin * momentum;
            momenta[i] = cos * momentum - sin * position;
        }
    }

    /** Sends values to the next sector, and returns those from the one before. */
    private double[] pass(double[] values, int leaving) throws MPIException {
        double[] arrived = spare;
        Status status = world.sendRecv(
                values,
                leaving,
                MPI.DOUBLE,
                (rank + 1) % ranks,
                0,
                arrived,
                MOST,
                MPI.DOUBLE,
                (rank + ranks - 1) % ranks,
                0);
        count = status.getCount(MPI.DOUBLE);
        spare = values;
        return arrived;
    }

    /** Returns what focusing leaves unchanged. */
    private double emittance() {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += positions[i] * positions[i] + momenta[i] * momenta[i];
        }
        return sum;
    }
}
