package org.batonmpi.core.progress;

import java.util.concurrent.locks.LockSupport;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.DeviceException;
import org.jspecify.annotations.Nullable;

/**
 * The way into the engine. An {@link OutOfMemoryError} or a {@link StackOverflowError} can strike at any line, and the
 * engine cannot undo half a change. So the gate admits a thread only with stack and heap in reserve, and throws before
 * anything has changed. If an error strikes inside even so, the engine <em>fails</em>: it admits nobody any more, and
 * the rank leaves the job with that error as the reason.
 *
 * <pre>
 * gate.enter();
 * try { ... } catch (Error e) { throw gate.fail(e); } finally { gate.exit(); }
 * </pre>
 */
public final class Gate {
    private static final long FULL_HEAP_NAP_NS = 100_000_000;

    private final EngineLock lock = new EngineLock();
    private final String rankName;
    private final Scheduler scheduler;
    private final Allocator allocator;
    private volatile @Nullable Throwable cause;

    /** Whether the background thread sleeps on the strength of a state that the next caller may change. */
    private boolean asleep;

    /** The thread that last began a continuation, until that ends. The reserve is there for it to finish on. */
    private @Nullable Thread continuing;

    public Gate(String rankName, Scheduler scheduler, Allocator allocator) {
        this.rankName = rankName;
        this.scheduler = scheduler;
        this.allocator = allocator;
    }

    /**
     * Takes the lock for a call that changes something.
     *
     * @throws DeviceException if the engine has failed
     */
    @DontInline
    public void enter() {
        StackReserve.require();
        reenter();
    }

    /** Does the same further down in a call that has entered before, and so has its stack's reserve. */
    void reenter() {
        if (!allocator.hasReserve() && continuing != Thread.currentThread()) {
            allocator.renewReserve();
        }
        lock.lock();
        if (asleep || cause != null) {
            onRareEntry();
        }
    }

    @DontInline
    private void onRareEntry() {
        if (cause != null) {
            lock.unlock();
            throw failure();
        }
        rouse();
    }

    private void rouse() {
        asleep = false;
        try {
            scheduler.summon();
        } catch (Error e) {
            failAndExit(e);
            throw e;
        }
    }

    /** Takes the lock for a call that must not be turned away, with whatever reserve of heap can be had. */
    public void enterRegardless() {
        StackReserve.require();
        awaitReserve(0);
        lock.lock();
        if (asleep) {
            rouse();
        }
    }

    /** Takes the lock for the engine's own threads, also after a failure. The caller has seen to the reserves. */
    @DontInline
    public void enterUnchecked() {
        lock.lock();
    }

    public void exit() {
        lock.unlock();
    }

    /** Fails the engine, unless it has failed already, and returns the error. It allocates nothing. */
    @DontInline
    public <T extends Throwable> T fail(T error) {
        if (cause == null) {
            cause = error;
            scheduler.summon();
        }
        return error;
    }

    /** Fails the engine, and releases the lock. */
    @DontInline
    public void failAndExit(Throwable error) {
        try {
            fail(error);
        } finally {
            lock.unlock();
        }
    }

    public boolean hasFailed() {
        return cause != null;
    }

    /** Returns what calls end with, once the engine has failed. */
    public DeviceException failure() {
        return new DeviceException(DeviceException.Kind.OTHER, rankName + " cannot go on after " + cause, cause);
    }

    /** Tells whether the heap's reserve is there, without which nothing may be polled. */
    @DontInline
    public boolean hasReserve() {
        return allocator.hasReserve();
    }

    /**
     * Waits until the heap's reserve can be set aside, because other threads have freed memory. Nothing is allocated
     * but the reserve. The lock must not be held.
     *
     * @return false if the time limit has passed, or the thread has been interrupted
     */
    public boolean awaitReserve(long limitNs) {
        return allocator.hasReserve() || retryReserve(limitNs);
    }

    @DontInline
    private boolean retryReserve(long limitNs) {
        long startNs = scheduler.nowNs();
        while (true) {
            long triedNs = scheduler.nowNs();
            try {
                allocator.renewReserve();
                return true;
            } catch (OutOfMemoryError full) {
                long nowNs = scheduler.nowNs();
                if (nowNs - startNs >= limitNs || Thread.currentThread().isInterrupted()) {
                    return false;
                }
                // Each try costs the program a full collection.
                LockSupport.parkNanos(Math.max(FULL_HEAP_NAP_NS, 4 * (nowNs - triedNs)));
            }
        }
    }

    void setContinuing(@Nullable Thread thread) {
        continuing = thread;
    }

    boolean isContended() {
        return lock.isContended();
    }

    void setAsleep(boolean sleeps) {
        asleep = sleeps;
    }
}
