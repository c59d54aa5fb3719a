package org.batonmpi.mpi.error;

import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Checks of arguments that many calls share. */
public final class Checks {
    private Checks() {}

    /** Returns a rank of a group of this size, or throws. */
    public static int rank(String what, int rank, int size) {
        if (rank < 0 || rank >= size) {
            throw badRank(what, rank, size);
        }
        return rank;
    }

    public static int tag(int tag) {
        if (tag < 0) {
            throw badTag(tag);
        }
        return tag;
    }

    @DontInline
    private static MPIException badTag(int tag) {
        return new MPIException(ErrorClass.TAG, "the tag is " + tag + ", but must be from 0 up");
    }

    private static MPIException badRank(String what, int rank, int size) {
        return new MPIException(ErrorClass.RANK, what + " is " + rank + ", but the ranks are 0 to " + (size - 1));
    }

    /** Returns an argument that must not be null. */
    public static <T> T given(String what, @Nullable T value) {
        if (value == null) {
            throw new MPIException(ErrorClass.ARG, what + " is null");
        }
        return value;
    }

    /** Checks that an array of this length has enough entries. */
    public static void atLeast(String what, int length, long needed) {
        if (length < needed) {
            throw new MPIException(ErrorClass.ARG, what + " has " + length + " entries, but needs " + needed);
        }
    }

    /** Throws why an operation that has ended failed, if it did. */
    public static void succeeded(Operation operation) {
        DeviceException failure = Operations.failure(operation);
        if (failure != null) {
            throw failure;
        }
    }
}
