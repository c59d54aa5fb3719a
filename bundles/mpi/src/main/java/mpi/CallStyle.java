package mpi;

import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** How a program called a collective. */
enum CallStyle {
    /** To block, and obey the error handler. */
    BLOCK,
    /** To return a request, and obey the error handler. */
    START,
    /** To block, and throw: the mpiJava dialect. */
    THROW;

    @Nullable
    Request request(Communicator communicator) {
        return this == START ? new Request(communicator.errors()) : null;
    }

    /** Returns the request, or the null one for a call that blocked. */
    static Request started(@Nullable Request request, @Nullable Runnable epilogue) {
        if (request == null) {
            return MPI.REQUEST_NULL;
        }
        request.afterwards(epilogue);
        return request;
    }

    /** Returns the exception to throw. An {@link Error} may have struck while other ranks wait, so it fails this one. */
    @DontInline
    MPIException fail(Comm comm, Throwable thrown) {
        if (!(thrown instanceof RuntimeException failure)) {
            throw Comm.cutShort((Error) thrown);
        }
        return this == THROW ? ErrorClass.translate(failure) : comm.raise(failure);
    }
}
