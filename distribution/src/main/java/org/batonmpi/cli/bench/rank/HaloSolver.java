package org.batonmpi.cli.bench.rank;

import java.nio.DoubleBuffer;
import mpi.Intracomm;
import mpi.MPI;

/** A whole program: heat diffusion on a torus that is cut into bands of rows. It checks that no heat is lost. */
final class HaloSolver {
    private static final int SWEEPS = 5000;

    private HaloSolver() {}

    static void run(int side) {
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int ranks = world.getSize();
        int rows = side / ranks;
        int up = (rank + ranks - 1) % ranks;
        int down = (rank + 1) % ranks;
        double[] grid = new double[(rows + 2) * side];
        double[] next = new double[grid.length];
        for (int i = 0; i < rows * side; i++) {
            grid[side + i] = Kernel.pattern(rank, i) * (rank + 1.0);
        }
        double before = totalHeat(grid, side);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            DoubleBuffer below = MPI.slice(grid, (rows + 1) * side);
            world.sendRecv(MPI.slice(grid, side), side, MPI.DOUBLE, up, 0, below, side, MPI.DOUBLE, down, 0);
            world.sendRecv(MPI.slice(grid, rows * side), side, MPI.DOUBLE, down, 1, grid, side, MPI.DOUBLE, up, 1);
            for (int row = 1; row <= rows; row++) {
                relax(grid, next, row * side, side);
            }
            double[] old = grid;
            grid = next;
            next = old;
        }
        if (Math.abs(totalHeat(grid, side) / before - 1) > 1e-9) {
            throw new IllegalStateException("the solver lost heat");
        }
    }

    private static void relax(double[] from, double[] to, int row, int side) {
        int last = row + side - 1;
        to[row] = 0.25 * (from[row - side] + from[row + side] + from[last] + from[row + 1]);
        for (int i = row + 1; i < last; i++) {
            to[i] = 0.25 * (from[i - side] + from[i + side] + from[i - 1] + from[i + 1]);
        }
        to[last] = 0.25 * (from[last - side] + from[last + side] + from[last - 1] + from[row]);
    }

    private static double totalHeat(double[] grid, int side) {
        double[] total = new double[1];
        for (int i = side; i < grid.length - side; i++) {
            total[0] += grid[i];
        }
        MPI.COMM_WORLD.allReduce(total, 1, MPI.DOUBLE, MPI.SUM);
        return total[0];
    }
}
