package org.batonmpi.core.progress;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.jit.DontInline;

/**
 * The middle stage of waiting: the thread gives its core away between polls. Several waiters take turns so; beyond a few,
 * they park at once. Threads race for the plain fields, which only guide the timing.
 */
final class Yielding {
    private static final long LIMIT_NS = 5_000_000;

    /** A virtual thread's yield keeps the core, which the peer's threads may be waiting for. */
    private static final long VIRTUAL_LIMIT_NS = 30_000;

    /** A yield that takes between these times has let another thread have a short turn. */
    private static final long SWITCH_NS = 2_000;

    private static final long TURN_NS = 700_000;
    private static final int TURNS_BEFORE_NAP = 64;
    private static final int MAX_THREADS = 4;

    private final Scheduler scheduler;
    private final ParkedThreads parked;
    private final boolean crowded;
    private final AtomicInteger threads = new AtomicInteger();

    /** How many yields in a row gave a short turn. */
    private int turns;

    Yielding(Scheduler scheduler, ParkedThreads parked, boolean crowded) {
        this.scheduler = scheduler;
        this.parked = parked;
        this.crowded = crowded;
    }

    /** Counts the calling thread in, until {@link #end}, and returns the time to give to {@link #tryPause}. */
    long begin() {
        return scheduler.nowNs() - (threads.incrementAndGet() > MAX_THREADS ? LIMIT_NS : 0);
    }

    void end() {
        threads.decrementAndGet();
    }

    boolean isAnyYielding() {
        return threads.get() != 0;
    }

    /** Tells whether the last yield gave a short turn. It may have been the peer's, on this core, so spinning is futile. */
    boolean isTakingTurns() {
        return turns != 0;
    }

    /** Lets a moment pass between two polls, or returns false if it is time to park. */
    @DontInline
    boolean tryPause(long sinceNs) {
        long nowNs = scheduler.nowNs();
        boolean alone = !parked.isAnyParked() && threads.get() == 1;
        boolean keepsCore = (crowded || !alone) && Thread.currentThread().isVirtual();
        if (nowNs - sinceNs >= (keepsCore ? VIRTUAL_LIMIT_NS : LIMIT_NS) || (!crowded && scheduler.isConnecting())) {
            return false;
        }
        Thread.yield();
        if (!crowded) {
            long tookNs = scheduler.nowNs() - nowNs;
            turns = tookNs > SWITCH_NS && tookNs < TURN_NS ? turns + 1 : 0;
            if (alone && turns >= TURNS_BEFORE_NAP && Integer.bitCount(turns) == 1) {
                // The kernel gives a waking thread an idle core at once, but leaves two that take turns together.
                LockSupport.parkNanos(1);
            }
        }
        return true;
    }
}
