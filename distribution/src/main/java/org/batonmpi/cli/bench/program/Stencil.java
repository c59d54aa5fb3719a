package org.batonmpi.cli.bench.program;

import java.nio.DoubleBuffer;
import mpi.CartComm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.ShiftParms;

/**
 * Explicit diffusion on a torus, of which each rank has a square tile. The halos travel in nonblocking calls, the columns as a
 * vector type. The tiles are direct buffers, since Open MPI's nonblocking calls take nothing else.
 */
public final class Stencil {
    private static final int SWEEPS = 1_000_000;
    private static final int SWEEPS_PER_PULSE = 100;
    private static final int SIDE = 64;
    private static final int WIDTH = SIDE + 2;

    private final CartComm torus;
    private final ShiftParms across;
    private final ShiftParms down;
    private final Datatype column;

    private Stencil() throws MPIException {
        int[] dimensions = new int[2];
        CartComm.createDims(MPI.COMM_WORLD.getSize(), dimensions);
        torus = MPI.COMM_WORLD.createCart(dimensions, new boolean[] {true, true}, false);
        across = torus.shift(0, 1);
        down = torus.shift(1, 1);
        column = Datatype.createVector(SIDE, 1, WIDTH, MPI.DOUBLE);
        column.commit();
    }

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        Stencil stencil = new Stencil();
        int rank = stencil.torus.getRank();
        DoubleBuffer tile = MPI.newDoubleBuffer(WIDTH * WIDTH);
        DoubleBuffer next = MPI.newDoubleBuffer(WIDTH * WIDTH);
        int pulses = 0;
        double change = 0;
        for (int sweep = 0, sweeps = Inputs.scaled(SWEEPS, args); sweep < sweeps; sweep++) {
            if (sweep % SWEEPS_PER_PULSE == 0) {
                int spot = Inputs.random(31L * pulses++ + rank);
                int cell = at(1 + spot % SIDE, 1 + spot / SIDE % SIDE);
                tile.put(cell, tile.get(cell) + 1);
            }
            stencil.exchangeHalos(tile);
            change += relax(tile, next);
            DoubleBuffer old = tile;
            tile = next;
            next = old;
        }
        double[] totals = {heat(tile), change};
        stencil.torus.allReduce(totals, 2, MPI.DOUBLE, MPI.SUM);
        if (!(Math.abs(totals[0] / pulses / stencil.torus.getSize() - 1) < 1e-8)) {
            throw new IllegalStateException("heat was not conserved");
        }
        stopwatch.report(rank, totals[1]);
        MPI.Finalize();
    }

    private void exchangeHalos(DoubleBuffer tile) throws MPIException {
        int west = across.getRankSource();
        int east = across.getRankDest();
        int north = down.getRankSource();
        int south = down.getRankDest();
        Request.waitAll(new Request[] {
            torus.iRecv(MPI.slice(tile, at(1, 0)), 1, column, west, 0),
            torus.iRecv(MPI.slice(tile, at(1, SIDE + 1)), 1, column, east, 1),
            torus.iRecv(MPI.slice(tile, at(0, 1)), SIDE, MPI.DOUBLE, north, 2),
            torus.iRecv(MPI.slice(tile, at(SIDE + 1, 1)), SIDE, MPI.DOUBLE, south, 3),
            torus.iSend(MPI.slice(tile, at(1, SIDE)), 1, column, east, 0),
            torus.iSend(MPI.slice(tile, at(1, 1)), 1, column, west, 1),
            torus.iSend(MPI.slice(tile, at(SIDE, 1)), SIDE, MPI.DOUBLE, south, 2),
            torus.iSend(MPI.slice(tile, at(1, 1)), SIDE, MPI.DOUBLE, north, 3)
        });
    }

    /** Returns the sum of the squares of the changes. */
    private static double relax(DoubleBuffer from, DoubleBuffer to) {
        double change = 0;
        for (int row = 1; row <= SIDE; row++) {
            for (int i = at(row, 1); i <= at(row, SIDE); i++) {
                double old = from.get(i);
                double value =
                        0.2 * (old + from.get(i - 1) + from.get(i + 1) + from.get(i - WIDTH) + from.get(i + WIDTH));
                to.put(i, value);
                change += (value - old) * (value - old);
            }
        }
        return change;
    }

    private static double heat(DoubleBuffer tile) {
        double heat = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            heat += tile.get(at(1 + i / SIDE, 1 + i % SIDE));
        }
        return heat;
    }

    private static int at(int row, int column) {
        return row * WIDTH + column;
    }
}
