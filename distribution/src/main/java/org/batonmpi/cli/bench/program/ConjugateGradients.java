package org.batonmpi.cli.bench.program;

import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Implicit steps of the heat equation on a plate, each solved by conjugate gradients. Each rank has a strip of rows. */
public final class ConjugateGradients {
    private static final int STEPS = 40_000;
    private static final int ROWS = 16;
    private static final int COLUMNS = 32;
    private static final int WIDTH = COLUMNS + 2;
    private static final int CELLS = (ROWS + 2) * WIDTH;
    private static final double DIFFUSION = 4;
    private static final double TOLERANCE = 1e-20;

    private final Intracomm world = MPI.COMM_WORLD;
    private final double[] edge = new double[WIDTH];
    private final double[] halo = new double[WIDTH];
    private final double[] residual = new double[CELLS];
    private final double[] direction = new double[CELLS];
    private final double[] product = new double[CELLS];
    private final int above;
    private final int below;

    private ConjugateGradients(int rank, int ranks) {
        above = rank == 0 ? MPI.PROC_NULL : rank - 1;
        below = rank == ranks - 1 ? MPI.PROC_NULL : rank + 1;
    }

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        int rank = MPI.COMM_WORLD.getRank();
        ConjugateGradients solver = new ConjugateGradients(rank, MPI.COMM_WORLD.getSize());
        double[] heat = new double[CELLS];
        double checksum = 0;
        for (int step = 0, steps = Inputs.scaled(STEPS, args); step < steps; step++) {
            int spot = Inputs.random(31L * step + rank);
            heat[(1 + spot % ROWS) * WIDTH + 1 + spot / ROWS % COLUMNS] += 1;
            double[] next = solver.solve(heat);
            checksum += solver.check(next, heat);
            heat = next;
        }
        stopwatch.report(rank, checksum);
        MPI.Finalize();
    }

    private double[] solve(double[] rightSide) throws MPIException {
        double[] solution = new double[CELLS];
        System.arraycopy(rightSide, 0, residual, 0, CELLS);
        System.arraycopy(rightSide, 0, direction, 0, CELLS);
        double norm = advance(solution, 0);
        while (norm > TOLERANCE) {
            double nextNorm = advance(solution, norm / multiply());
            turn(nextNorm / norm);
            norm = nextNorm;
        }
        return solution;
    }

    /** Multiplies the direction by the matrix, and returns the dot product of the two. */
    private double multiply() throws MPIException {
        shift(1, above, ROWS + 1, below);
        shift(ROWS, below, 0, above);
        double dot = 0;
        for (int row = 1; row <= ROWS; row++) {
            for (int i = row * WIDTH + 1; i <= row * WIDTH + COLUMNS; i++) {
                double around = direction[i - 1] + direction[i + 1] + direction[i - WIDTH] + direction[i + WIDTH];
                product[i] = (1 + 4 * DIFFUSION) * direction[i] - DIFFUSION * around;
                dot += direction[i] * product[i];
            }
        }
        return sum(dot);
    }

    private void shift(int sentRow, int to, int receivedRow, int from) throws MPIException {
        System.arraycopy(direction, sentRow * WIDTH, edge, 0, WIDTH);
        world.sendRecv(edge, WIDTH, MPI.DOUBLE, to, 0, halo, WIDTH, MPI.DOUBLE, from, 0);
        if (from != MPI.PROC_NULL) {
            System.arraycopy(halo, 0, direction, receivedRow * WIDTH, WIDTH);
        }
    }

    /** Moves along the direction, and returns the square of the residual's norm. */
    private double advance(double[] solution, double distance) throws MPIException {
        double norm = 0;
        for (int i = WIDTH; i < CELLS - WIDTH; i++) {
            solution[i] += distance * direction[i];
            residual[i] -= distance * product[i];
            norm += residual[i] * residual[i];
        }
        return sum(norm);
    }

    private void turn(double weight) {
        for (int i = WIDTH; i < CELLS - WIDTH; i++) {
            direction[i] = residual[i] + weight * direction[i];
        }
    }

    /** Puts a solution back into the equation, and returns its energy. */
    private double check(double[] solution, double[] rightSide) throws MPIException {
        System.arraycopy(solution, 0, direction, 0, CELLS);
        double energy = multiply();
        for (int i = WIDTH; i < CELLS - WIDTH; i++) {
            if (!(Math.abs(product[i] - rightSide[i]) < 1e-8)) {
                throw new IllegalStateException("the solution does not satisfy the equation");
            }
        }
        return energy;
    }

    private double sum(double mine) throws MPIException {
        double[] total = new double[1];
        world.allReduce(new double[] {mine}, total, 1, MPI.DOUBLE, MPI.SUM);
        return total[0];
    }
}
