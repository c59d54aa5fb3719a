package mpi;

import org.batonmpi.mpi.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/**
 * Why an MPI call failed. It is unchecked, so that programs compile with or without a {@code throws} clause.
 */
public final class MPIException extends RuntimeException {
    private final int errorClass;

    /** Makes one of class {@code MPI.ERR_OTHER}. */
    public MPIException(String message) {
        this(ErrorClass.OTHER, message, null);
    }

    /** Makes one of class {@code MPI.ERR_OTHER} that wraps its cause. */
    public MPIException(Throwable cause) {
        this(ErrorClass.OTHER, cause.toString(), cause);
    }

    /** Makes one whose class is one of the {@code MPI.ERR_} constants. */
    public MPIException(int errorClass, String message) {
        this(errorClass, message, null);
    }

    /** Makes one with a class and a cause. */
    public MPIException(int errorClass, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.errorClass = errorClass;
    }

    /** Returns the error code, which in Baton is always the class. */
    public int getErrorCode() {
        return errorClass;
    }

    /** Returns one of the {@code MPI.ERR_} constants. */
    public int getErrorClass() {
        return errorClass;
    }
}
