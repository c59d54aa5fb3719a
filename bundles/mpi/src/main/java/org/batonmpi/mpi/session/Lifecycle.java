package org.batonmpi.mpi.session;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/** Whether MPI is running in this process, and the steps that start and end it. */
public final class Lifecycle {
    /** A stopping bundle must not wait for ever for the other ranks. */
    private static final Duration ABANDON_LIMIT = Duration.ofSeconds(2);

    private static final ReentrantLock LOCK = new ReentrantLock();
    private static volatile @Nullable OpenSession current;
    private static volatile @Nullable Finalization finalization;
    private static volatile boolean initialized;
    private static volatile boolean finalized;

    private Lifecycle() {}

    /** Returns the open session, or throws. */
    public static OpenSession current() {
        OpenSession session = current;
        if (session == null) {
            throw notRunning();
        }
        return session;
    }

    public static @Nullable OpenSession currentOrNull() {
        return current;
    }

    public static boolean isInitialized() {
        return initialized;
    }

    public static boolean isFinalized() {
        return finalized;
    }

    /** Does {@code MPI.Init}, after which errors may end the process. */
    public static OpenSession init(int threadLevel) {
        return start(true, threadLevel);
    }

    /** Opens a session for a host that errors must not end. */
    public static void open() {
        start(false, Constants.THREAD_MULTIPLE);
    }

    private static OpenSession start(boolean isProgram, int threadLevel) {
        LOCK.lock();
        try {
            if (finalized) {
                throw notRunning();
            }
            if (current != null) {
                throw new MPIException("MPI is already initialized");
            }
            Device device = HostFramework.openDevice();

            Termination termination = new Termination(device, isProgram && !HostFramework.isContainer());
            termination.guardMainThread();
            OpenSession session = new OpenSession(device, termination, threadLevel);
            current = session;
            initialized = true;
            session.joinParent();
            return session;
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        } finally {
            LOCK.unlock();
        }
    }

    /** Closes the session, if one is open. */
    public static void close() {
        LOCK.lock();
        try {
            OpenSession session = current;
            current = null;
            if (session != null) {
                session.close();
            }
        } catch (IOException | RuntimeException e) {
            throw ErrorClass.translate(e);
        } finally {
            LOCK.unlock();
        }
    }

    /** Does {@code MPI.Finalize}. */
    public static void finish() {
        OpenSession session = current();
        finalized = true;
        if (!session.termination().endsJobOnException()) {
            close();
            return;
        }
        LOCK.lock();
        try {
            if (current != null) {
                current = null;
                Finalization started = new Finalization(session);
                finalization = started;
                started.perform();
            }
        } catch (IOException | RuntimeException e) {
            throw ErrorClass.translate(e);
        } finally {
            LOCK.unlock();
        }
    }

    /** Waits, up to a limit, for the session of a {@code Finalize} that has returned early. */
    static void awaitFinalization(Duration limit) {
        Finalization started = finalization;
        if (started != null) {
            started.await(limit);
        }
    }

    /** Closes the session because a bundle stops, and waits only briefly for the other ranks. */
    public static void abandon() {
        Thread closer = Thread.ofPlatform().daemon().name("baton-close").start(() -> {
            try {
                close();
            } catch (MPIException e) {
                warn("the session did not close cleanly", e);
            }
        });
        try {
            closer.join(ABANDON_LIMIT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static void warn(String what, Exception why) {
        System.getLogger("org.batonmpi").log(Level.WARNING, what + ": " + why.getMessage());
    }

    private static MPIException notRunning() {
        if (finalized) {
            return new MPIException("MPI is finalized: no MPI call may follow MPI.Finalize");
        }
        return new MPIException(
                initialized ? "the MPI session is closed" : "MPI is not initialized: call MPI.Init first");
    }
}
