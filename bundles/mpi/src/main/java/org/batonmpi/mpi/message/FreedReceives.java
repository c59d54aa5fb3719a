package org.batonmpi.mpi.message;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * Completes the receives that the program has freed. A program learns that one has ended only from a later call, so
 * each call that can tell it so ends with {@link #deliver}.
 *
 * <p>Such a call has a result of its own to return. So a failure goes to the receive's error handler, and where that
 * does not end the job, it is logged and thrown when the session closes.
 */
@SuppressWarnings("JdkObsolete") // An ArrayDeque loses its elements if there is no memory for it to grow.
public final class FreedReceives {
    /** How many receives whose data needs no moving a call looks at, so that its cost is bounded. */
    private static final int CHECKS_PER_CALL = 8;

    /** Null while there is nothing to do, which is all that other calls look at. */
    private static volatile @Nullable FreedReceives outstanding;

    private static final ReentrantLock LOCK = new ReentrantLock();
    private static final AtomicReference<@Nullable MPIException> UNREPORTED = new AtomicReference<>();

    private final Device device;
    private final Queue<Freed> staged = new LinkedList<>();
    private final Queue<Freed> inPlace = new LinkedList<>();

    /**
     * A freed receive.
     *
     * @param owner the only thread that may finish it, or null for any
     * @param finish moves its data into place, and throws its failure
     */
    public record Freed(
            Operation operation,
            ErrorScope errors,
            @Nullable Thread owner,
            Runnable finish) {
        boolean isReady() {
            return Operations.isDone(operation) && (owner == null || owner.equals(Thread.currentThread()));
        }
    }

    private FreedReceives(Device device) {
        this.device = device;
    }

    /** Takes over a receive. It is staged if its data reaches the program's buffer only when it is finished. */
    public static void add(Freed receive, boolean isStaged) {
        if (receive.isReady()) {
            finish(receive);
            return;
        }
        LOCK.lock();
        try {
            FreedReceives all = outstanding;
            if (all == null) {
                all = new FreedReceives(receive.errors.device());
                outstanding = all;
            }
            (isStaged ? all.staged : all.inPlace).add(receive);
        } finally {
            LOCK.unlock();
        }
    }

    /** Finishes those that are done. */
    public static void deliver() {
        if (outstanding != null) {
            sweep(false);
        }
    }

    /** Finishes the rest, once the device has closed. Returns the first failure that has not ended the job, if any. */
    public static @Nullable MPIException close() {
        sweep(true);
        return UNREPORTED.getAndSet(null);
    }

    @DontInline
    private static void sweep(boolean closed) {
        // An object may call MPI while it is being read.
        if (LOCK.isHeldByCurrentThread()) {
            return;
        }
        LOCK.lock();
        try {
            FreedReceives all = outstanding;
            if (all != null) {
                all.finishDone(closed);
                if (closed || (all.staged.isEmpty() && all.inPlace.isEmpty())) {
                    outstanding = null;
                }
            }
        } finally {
            LOCK.unlock();
        }
    }

    private void finishDone(boolean closed) {
        try {
            if (!closed && !staged.isEmpty()) {
                // A barrier in shared memory can end while the messages that were sent before it are still unread.
                device.progress();
            }
            for (Freed receive : takeDone(closed)) {
                finish(receive);
            }
        } catch (Error e) {
            device.fail(e);
            throw e;
        }
    }

    /** Takes them out before any is finished, since an object that is being read may free another. */
    private List<Freed> takeDone(boolean closed) {
        List<Freed> done = new ArrayList<>();
        for (Iterator<Freed> each = staged.iterator(); each.hasNext(); ) {
            Freed receive = each.next();
            if (closed ? Operations.isDone(receive.operation) : receive.isReady()) {
                each.remove();
                done.add(receive);
            }
        }
        for (int left = closed ? inPlace.size() : Math.min(inPlace.size(), CHECKS_PER_CALL); left > 0; left--) {
            Freed receive = inPlace.remove();
            (Operations.isDone(receive.operation) ? done : inPlace).add(receive);
        }
        return done;
    }

    private static void finish(Freed receive) {
        try {
            receive.finish.run();
        } catch (RuntimeException e) {
            DeviceException.Kind kind = e instanceof DeviceException failure ? failure.kind() : null;
            if (kind == DeviceException.Kind.CLOSED) {
                return;
            }
            MPIException cause = ErrorClass.translate(e);
            MPIException error =
                    new MPIException(cause.getErrorClass(), "a freed receive failed: " + cause.getMessage(), cause);
            // One that can get no message any more has spoilt no data, and the program may have given up on it.
            if (kind == null || kind == DeviceException.Kind.TRUNCATED || kind == DeviceException.Kind.BUFFER) {
                UNREPORTED.compareAndSet(null, receive.errors.raise(error));
            }
            System.getLogger("org.batonmpi").log(Level.WARNING, error.getMessage());
        }
    }
}
