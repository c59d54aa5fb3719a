package org.batonmpi.core.progress;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.jit.DontInline;

/** The engine's one lock: a compare-and-set to take it, a plain store to leave. Nobody blocks while holding it. */
final class EngineLock {
    private static final int SPINS = 64;
    private static final int YIELDS = 256;
    private static final long NAP_NS = 50_000;
    // A VarHandle would do, but is several times as much code to interpret and to compile.
    private final AtomicInteger held = new AtomicInteger();
    private final AtomicInteger contenders = new AtomicInteger();

    EngineLock() {
        // The JVM allocates when it first runs a line that names a class, and later the heap may be full.
        contend();
        unlock();
        lock();
        unlock();
    }

    void lock() {
        if (!held.compareAndSet(0, 1)) {
            contend();
        }
    }

    void unlock() {
        // Pairs with the compare-and-set in lock.
        held.setRelease(0);
    }

    /** Tells a holder that polls in a loop to let go. */
    boolean isContended() {
        return contenders.get() != 0;
    }

    @DontInline
    private void contend() {
        contenders.incrementAndGet();
        try {
            for (long round = 0; held.get() != 0 || !held.compareAndSet(0, 1); round++) {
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
