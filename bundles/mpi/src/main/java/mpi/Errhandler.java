package mpi;

import org.batonmpi.mpi.error.ErrorScope;

/**
 * What an error does in Open MPI's dialect: {@link MPI#ERRORS_ARE_FATAL} and {@link MPI#ERRORS_ABORT} end the job, and
 * {@link MPI#ERRORS_RETURN} throws. In a container, in a {@code Session} and with no launcher, errors are always thrown.
 */
public final class Errhandler {
    private final ErrorScope.Handler handler;

    Errhandler(ErrorScope.Handler handler) {
        this.handler = handler;
    }

    static Errhandler of(ErrorScope.Handler handler) {
        return switch (handler) {
            case FATAL -> MPI.ERRORS_ARE_FATAL;
            case ABORT -> MPI.ERRORS_ABORT;
            case RETURN -> MPI.ERRORS_RETURN;
        };
    }

    ErrorScope.Handler handler() {
        return handler;
    }
}
