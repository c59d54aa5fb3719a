package org.batonmpi.mpi.session;

import java.time.Duration;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;

/** Ends the job when a rank aborts or fails, but never a process that belongs to a host. */
public final class Termination implements ErrorScope.Terminator {
    /** Time for the ranks that were waiting for this one to show their own errors. */
    private static final Duration PEERS_REPORT_LIMIT = Duration.ofSeconds(3);

    private final ProcessManager launcher;
    private final int rank;
    private final boolean ownsProcess;
    private final boolean launched;

    Termination(Device device, boolean ownsProcess) {
        this.launcher = device.processManager();
        this.rank = device.job().rank();
        this.ownsProcess = ownsProcess;
        this.launched = !device.job().launcher().equals(Job.NO_LAUNCHER);
    }

    /** Tells whether this is a launched program, and not a guest in somebody else's process. */
    boolean endsJobOnException() {
        return ownsProcess && launched;
    }

    /** Makes an uncaught exception in this thread end the job, which other threads would otherwise keep alive. */
    void guardMainThread() {
        if (endsJobOnException()) {
            Thread main = Thread.currentThread();
            main.setUncaughtExceptionHandler(new ExceptionGuard(main.getUncaughtExceptionHandler()));
        }
    }

    @Override
    public void terminate(MPIException reason) {
        if (endsJobOnException()) {
            System.err.print("MPI error in rank " + rank + ": ");
            reason.printStackTrace(System.err);
            end(reason.getErrorClass(), "a fatal MPI error: " + reason.getMessage());
        }
    }

    /** Ends the job. Where this process must not exit, it throws instead. */
    public void abort(int code) {
        String reason = "the program called abort(" + code + ")";
        end(code, reason);
        if (!ownsProcess) {
            throw new MPIException("rank " + rank + " ended the job: " + reason);
        }
    }

    private void end(int code, String reason) {
        // The system keeps eight bits of a status, and a failure must not come out as success.
        int status = code != 0 && (code & 0xff) == 0 ? 1 : code & 0xff;
        System.out.flush();
        System.err.flush();
        if (endsJobOnException()) {
            HostFramework.removeStorage();
            launcher.abort(status, reason);
            // The program's shutdown hooks might wait for ranks that are being killed.
            Runtime.getRuntime().halt(status);
        }
        launcher.abort(status, reason);
        if (ownsProcess) {
            System.exit(status);
        }
    }

    private final class ExceptionGuard implements Thread.UncaughtExceptionHandler {
        private final Thread.UncaughtExceptionHandler previous;

        ExceptionGuard(Thread.UncaughtExceptionHandler previous) {
            this.previous = previous;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            try {
                previous.uncaughtException(thread, failure);
                Lifecycle.awaitFinalization(PEERS_REPORT_LIMIT);
            } finally {
                end(1, "uncaught " + failure);
            }
        }
    }
}
