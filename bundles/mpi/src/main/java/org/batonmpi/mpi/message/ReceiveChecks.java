package org.batonmpi.mpi.message;

import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.data.TypeCodes;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Judges an operation that is done. The type is that of a receive, and null for anything else. */
public final class ReceiveChecks {
    private ReceiveChecks() {}

    /** Tells whether it may have failed. This is all that the usual message pays. */
    public static boolean isInDoubt(Operation operation, @Nullable Type type) {
        return Operations.failure(operation) != null
                || (type != null && Operations.signature(operation) != type.code());
    }

    public static boolean hasFailed(Operation operation, @Nullable Type type) {
        return Operations.failure(operation) != null || (type != null && isOfAnotherType(operation, type));
    }

    /** Ends it in the program's own thread: moves staged data into place, and throws a failure. */
    @DontInline
    public static void finish(Operation operation, @Nullable Data data, @Nullable Type type) {
        if (type != null && isOfAnotherType(operation, type)) {
            throw new MPIException(
                    ErrorClass.TYPE,
                    "rank " + Operations.source(operation) + " sent "
                            + TypeCodes.describe(Operations.signature(operation), type.code()) + " with tag "
                            + Operations.tag(operation) + ", but the receive is for " + type);
        }
        if (data instanceof StagedData staged && hasMessage(operation)) {
            staged.finish(Operations.length(operation));
        }
        DeviceException failure = Operations.failure(operation);
        if (failure != null) {
            throw failure;
        }
    }

    /** Tells whether a receive got a message, whole or truncated. */
    public static boolean hasMessage(Operation receive) {
        DeviceException failure = Operations.failure(receive);
        return failure == null ? !Operations.isCancelled(receive) : failure.kind() == DeviceException.Kind.TRUNCATED;
    }

    private static boolean isOfAnotherType(Operation receive, Type type) {
        int sent = Operations.signature(receive);
        if (TypeCodes.match(sent, type.code()) || !hasMessage(receive)) {
            return false;
        }
        // The code of a mixture says nothing about the part of it that a truncated receive got.
        return (Operations.failure(receive) == null || TypeCodes.isUniform(sent))
                && !TypeCodes.fits(sent, Operations.length(receive), type);
    }
}
