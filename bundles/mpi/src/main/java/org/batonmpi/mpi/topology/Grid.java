package org.batonmpi.mpi.topology;

import java.util.Arrays;
import mpi.MPIException;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;

/** A Cartesian topology, in row-major order. */
public record Grid(int[] dims, boolean[] periods) implements Topology {
    /** Checks and copies a program's arguments, for a communicator of this size. */
    public static Grid of(int[] dims, boolean[] periods, int available) {
        Checks.atLeast("periods", Checks.given("periods", periods).length, Checks.given("dims", dims).length);
        long size = 1;
        for (int extent : dims) {
            size *= extent;
            if (extent < 1 || size > available) {
                throw new MPIException(
                        ErrorClass.DIMS,
                        "a grid of " + Arrays.toString(dims) + " cannot be made of " + available + " ranks");
            }
        }
        return new Grid(dims.clone(), Arrays.copyOf(periods, dims.length));
    }

    public int size() {
        int size = 1;
        for (int extent : dims) {
            size *= extent;
        }
        return size;
    }

    public int[] coordinates(int rank) {
        int rest = Checks.rank("the rank", rank, size());
        int[] coordinates = new int[dims.length];
        for (int d = dims.length - 1; d >= 0; d--) {
            coordinates[d] = rest % dims[d];
            rest /= dims[d];
        }
        return coordinates;
    }

    public int rank(int[] coordinates) {
        Checks.atLeast("coords", Checks.given("coords", coordinates).length, dims.length);
        int rank = 0;
        for (int d = 0; d < dims.length; d++) {
            if (isOutside(d, coordinates[d])) {
                throw new MPIException(
                        ErrorClass.ARG,
                        Arrays.toString(coordinates) + " is outside the grid of " + Arrays.toString(dims));
            }
            rank = rank * dims[d] + Math.floorMod(coordinates[d], dims[d]);
        }
        return rank;
    }

    /** Returns the rank that lies some steps along a dimension, or {@code PROC_NULL} past an edge. */
    public int step(int rank, int dimension, long steps) {
        if (dimension < 0 || dimension >= dims.length) {
            throw new MPIException(
                    ErrorClass.DIMS,
                    "the direction is " + dimension + ", but the grid has " + dims.length + " dimensions");
        }
        int[] coordinates = coordinates(rank);
        long moved = coordinates[dimension] + steps;
        if (isOutside(dimension, moved)) {
            return Constants.PROC_NULL;
        }
        coordinates[dimension] = Math.floorMod(moved, dims[dimension]);
        return rank(coordinates);
    }

    /** Returns the grid of some of the dimensions. */
    public Grid keep(boolean[] kept) {
        Checks.atLeast("remainDims", Checks.given("remainDims", kept).length, dims.length);
        int[] newDims = new int[dims.length];
        boolean[] newPeriods = new boolean[dims.length];
        int count = 0;
        for (int d = 0; d < dims.length; d++) {
            if (kept[d]) {
                newDims[count] = dims[d];
                newPeriods[count++] = periods[d];
            }
        }
        return new Grid(Arrays.copyOf(newDims, count), Arrays.copyOf(newPeriods, count));
    }

    /** Returns the lowest rank of the slice, along the kept dimensions, that a rank is in. */
    public int sliceOf(int rank, boolean[] kept) {
        int[] coordinates = coordinates(rank);
        for (int d = 0; d < dims.length; d++) {
            coordinates[d] = kept[d] ? 0 : coordinates[d];
        }
        return rank(coordinates);
    }

    private boolean isOutside(int dimension, long coordinate) {
        return !periods[dimension] && (coordinate < 0 || coordinate >= dims[dimension]);
    }

    @Override
    public int kind() {
        return Constants.CART;
    }

    @Override
    public int[] sources(int rank) {
        int[] neighbours = new int[2 * dims.length];
        for (int d = 0; d < dims.length; d++) {
            neighbours[2 * d] = step(rank, d, -1);
            neighbours[2 * d + 1] = step(rank, d, 1);
        }
        return neighbours;
    }

    @Override
    public int[] destinations(int rank) {
        return sources(rank);
    }
}
