package org.batonmpi.mpi.io;

import java.util.function.LongSupplier;
import java.util.function.Supplier;
import mpi.MPIException;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** The ranks that have a file open. Its calls are collective, and a failure at one rank is thrown at all. */
final class FileGroup {
    final Communicator communicator;

    FileGroup(Communicator communicator) {
        this.communicator = communicator;
    }

    int rank() {
        return communicator.rank();
    }

    int size() {
        return communicator.size();
    }

    /** Runs a step at every rank and returns this rank's result, once all have succeeded. */
    <T> T each(Supplier<T> step) {
        T result;
        try {
            result = step.get();
        } catch (RuntimeException e) {
            throw fail(e);
        }
        share(0);
        return result;
    }

    /** Runs a step at every rank, and returns once all have succeeded. */
    void all(Runnable step) {
        each(() -> {
            step.run();
            return true;
        });
    }

    /** Runs a step at rank 0, and returns its result at every rank. */
    long first(LongSupplier step) {
        long result;
        try {
            result = rank() == 0 ? step.getAsLong() : 0;
        } catch (RuntimeException e) {
            throw fail(e);
        }
        return share(result)[0];
    }

    /** Checks that every rank gave the same argument. */
    void same(String what, long value) {
        long[] values = share(value);
        for (int rank = 1; rank < values.length; rank++) {
            if (values[rank] != values[0]) {
                throw new MPIException(ErrorClass.NOT_SAME, "ranks 0 and " + rank + " differ in " + what);
            }
        }
    }

    /** Returns every rank's value. */
    long[] share(long value) {
        return exchange(null, value);
    }

    /** Takes this rank's part in a {@link #share} with a failure, and returns that failure. */
    MPIException fail(RuntimeException failure) {
        MPIException own = ErrorClass.translate(failure);
        exchange(own, 0);
        return own;
    }

    /** Returns the values of all ranks, one rank after another. Nothing can fail here but the communication. */
    long[] gather(long... own) {
        long[] all = new long[own.length * size()];
        Collectives.allGather(
                communicator.collectiveState(), own, 0, own.length, Type.LONG, all, 0, own.length, Type.LONG, null);
        return all;
    }

    private long[] exchange(@Nullable MPIException failure, long value) {
        char[] text = failure == null
                ? new char[0]
                : String.valueOf(failure.getMessage()).toCharArray();
        long[] all = gather(failure == null ? ErrorClass.SUCCESS : failure.getErrorClass(), text.length, value);
        long[] values = new long[size()];
        for (int rank = 0; rank < values.length; rank++) {
            if (all[3 * rank] != ErrorClass.SUCCESS) {
                char[] reason = rank == rank() ? text : new char[(int) all[3 * rank + 1]];
                Collectives.bcast(communicator.collectiveState(), reason, 0, reason.length, Type.CHAR, rank, null);
                if (failure != null) {
                    break;
                }
                throw new MPIException((int) all[3 * rank], "at rank " + rank + ": " + new String(reason));
            }
            values[rank] = all[3 * rank + 2];
        }
        return values;
    }
}
