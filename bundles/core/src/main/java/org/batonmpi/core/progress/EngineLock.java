package org.batonmpi.core.progress;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The engine's one lock: a compare-and-set to take it, a plain store to leave. Nobody blocks while holding it. */
final class EngineLock {
    private static final int SPINS = 64;
    private static final int YIELDS = 256;
    private static final long NAP_NS = 50_000;
    private static final VarHandle HELD;

    static {
        try {
            HELD = MethodHandles.lookup().findVarHandle(EngineLock.class, "held", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @SuppressWarnings("unused") // Through HELD.
    private int held;

    private final AtomicInteger contenders = new AtomicInteger();

    EngineLock() {
        // The JVM allocates when it first runs a line that names a class or a handle, and later the heap may be full.
        contend();
        unlock();
        lock();
        unlock();
    }

    void lock() {
        if (!HELD.compareAndSet(this, 0, 1)) {
            contend();
        }
    }

    void unlock() {
        // Pairs with the compare-and-set in lock.
        HELD.setRelease(this, 0);
    }

    /** Tells a holder that polls in a loop to let go. */
    boolean isContended() {
        return contenders.getOpaque() != 0;
    }

    private void contend() {
        contenders.incrementAndGet();
        try {
            for (long round = 0; (int) HELD.getOpaque(this) != 0 || !HELD.compareAndSet(this, 0, 1); round++) {
                if (round < SPINS) {
                    Thread.onSpinWait();
                } else if (round < SPINS + YIELDS) {
                    Thread.yield();
                } else {
                    LockSupport.parkNanos(NAP_NS);
                }
            }
        } finally {
            contenders.decrementAndGet();
        }
    }
}
