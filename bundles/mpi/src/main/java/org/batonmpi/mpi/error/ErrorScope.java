package org.batonmpi.mpi.error;

import mpi.MPIException;
import org.batonmpi.spi.device.Device;

/** The error handler of one communicator, window or file. */
public final class ErrorScope {
    /** What an error does. */
    public enum Handler {
        FATAL,
        ABORT,
        RETURN
    }

    /** Ends the job. It returns where the process must not exit: inside a container, or with no launcher. */
    public interface Terminator {
        void terminate(MPIException reason);
    }

    private final Device device;
    private final Terminator terminator;
    private volatile Handler handler;

    public ErrorScope(Device device, Terminator terminator, Handler handler) {
        this.device = device;
        this.terminator = terminator;
        this.handler = handler;
    }

    /** Returns a separate scope of the same session. */
    public ErrorScope derive(Handler initial) {
        return new ErrorScope(device, terminator, initial);
    }

    public Device device() {
        return device;
    }

    public Handler handler() {
        return handler;
    }

    public void setHandler(Handler handler) {
        this.handler = handler;
    }

    /** Obeys the handler: ends the job, or returns the exception for the caller to throw. */
    public MPIException raise(Exception failure) {
        MPIException error = ErrorClass.translate(failure);
        if (handler != Handler.RETURN) {
            terminator.terminate(error);
        }
        return error;
    }
}
