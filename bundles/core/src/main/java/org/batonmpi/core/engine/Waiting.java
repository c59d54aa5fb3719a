package org.batonmpi.core.engine;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * How the program's threads wait. A lone waiter spins with the lock held, then polls between yields, then parks and
 * leaves the polling to the background thread. Several waiters take turns by yielding; beyond a few, they park at once.
 */
final class Waiting {
    /** About ten microseconds of polls. */
    private static final int SPIN_POLLS = 500;

    /** A round trip's worth: two threads that answer each other then keep their cores, although others wait too. */
    private static final int SHARED_SPIN_POLLS = 150;

    private static final long YIELD_NS = 5_000_000;
    /** A virtual thread's yield keeps the core, which the peer's threads may be waiting for. */
    private static final long VIRTUAL_YIELD_NS = 30_000;
    /** A yield that takes between these times has let another thread have a short turn. */
    private static final long SWITCH_NS = 2_000;

    private static final long TURN_NS = 700_000;
    private static final int TURNS_BEFORE_NAP = 64;

    private static final int CROWDED_TURNS = 32;
    private static final int MAX_YIELDING = 4;
    private static final int IDLE_CALLS_BEFORE_YIELD = 200;

    private final Engine engine;
    private final boolean crowded;
    private final AtomicInteger yielding = new AtomicInteger();
    private int idleCalls;
    /** How many yields in a row gave a short turn. It may have been the peer's, on this core, so spinning is futile. */
    private int turns;

    Waiting(Engine engine, boolean crowded) {
        this.engine = engine;
        this.crowded = crowded;
    }

    /** Waits for an operation. Called with the lock held, which it releases. */
    void awaitLocked(Operation operation) {
        try {
            if (Operations.isPending(operation)) {
                spin(operation, patience(SHARED_SPIN_POLLS));
            } else if (engine.held) {
                engine.poll();
            }
        } finally {
            engine.lock.unlock();
        }
        engine.completions.run();
        if (Operations.isPending(operation)) {
            persist(operation, null);
        }
    }

    int awaitAny(@Nullable Operation[] operations) {
        int found = scan(operations);
        if (found == operations.length) {
            persist(null, operations);
            found = scan(operations);
        } else if (engine.held) {
            progress();
        }
        // Another thread may have taken the one that was done.
        return found == operations.length ? awaitAny(operations) : found;
    }

    /** Returns the index of one that is done; else the length if one is pending; else -1. */
    private static int scan(@Nullable Operation[] operations) {
        int result = -1;
        for (int i = 0; i < operations.length; i++) {
            Operation operation = operations[i];
            if (operation != null && !Operations.isIdle(operation)) {
                if (Operations.isDone(operation)) {
                    return i;
                }
                result = operations.length;
            }
        }
        return result;
    }

    void progress() {
        boolean worked;
        engine.enter();
        try {
            worked = engine.poll();
        } finally {
            engine.lock.unlock();
        }
        onPolled(engine.completions.run() || worked);
    }

    boolean linger(int turn) {
        if (crowded) {
            progress();
            return turn < CROWDED_TURNS;
        }
        Thread.onSpinWait();
        return turn + 1 < patience(SHARED_SPIN_POLLS);
    }

    /** Gives the processor away when a program that polls keeps finding nothing. */
    void onPolled(boolean worked) {
        if (worked) {
            idleCalls = 0;
        } else if (crowded || ++idleCalls > IDLE_CALLS_BEFORE_YIELD) {
            idleCalls = Math.min(idleCalls, IDLE_CALLS_BEFORE_YIELD);
            Thread.yield();
        }
    }

    /** Returns how many idle polls a spin may take, given how many it may if other threads are waiting. */
    private int patience(int amongOthers) {
        if (crowded) {
            return 1;
        }
        return yielding.getOpaque() != 0 ? amongOthers : turns != 0 ? 1 : SPIN_POLLS;
    }

    /**
     * Polls until the operation ends (any, if null), somebody else needs the lock, or nothing has happened for a while.
     * Tells whether anything happened.
     */
    private boolean spin(@Nullable Operation operation, int patience) {
        int completed = engine.completions.count;
        boolean worked = false;
        for (int idle = 0; idle < patience; idle++) {
            if (engine.poll()) {
                worked = true;
                idle = -1;
                if (operation == null ? completed != engine.completions.count : !Operations.isPending(operation)) {
                    break;
                }
            }
            if (engine.lock.isContended() || engine.completions.areDue()) {
                break;
            }
            Thread.onSpinWait();
        }
        return worked;
    }

    /** Waits for one operation, or for any of several. */
    private void persist(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        boolean counted = false;
        long idleSinceNs = 0;
        int scanned = engine.completions.count - 1;
        try {
            while (true) {
                boolean worked;
                engine.enter();
                try {
                    if (scanned != engine.completions.count && !isPending(one, several)) {
                        return;
                    }
                    scanned = engine.completions.count;
                    worked = spin(one, patience(1));
                } finally {
                    engine.lock.unlock();
                }
                worked |= engine.completions.run();
                if (scanned != engine.completions.count && !isPending(one, several)) {
                    return;
                }
                if (worked && counted) {
                    counted = false;
                    yielding.decrementAndGet();
                } else if (!worked && !counted) {
                    counted = true;
                    boolean tooMany = yielding.incrementAndGet() > MAX_YIELDING;
                    idleSinceNs = engine.surroundings.nowNs() - (tooMany ? YIELD_NS : 0);
                }
                if (counted && !tryPause(idleSinceNs)) {
                    counted = false;
                    yielding.decrementAndGet();
                    engine.parking.park(one, several, yielding);
                } else if (!counted && engine.lock.isContended()) {
                    Thread.yield();
                }
            }
        } finally {
            if (counted) {
                yielding.decrementAndGet();
            }
        }
    }

    /** Lets a moment pass between two polls, or returns false if it is time to park. */
    private boolean tryPause(long idleSinceNs) {
        long nowNs = engine.surroundings.nowNs();
        boolean alone = !engine.parking.hasParked() && yielding.getOpaque() == 1;
        boolean keepsCore = (crowded || !alone) && Thread.currentThread().isVirtual();
        if (nowNs - idleSinceNs >= (keepsCore ? VIRTUAL_YIELD_NS : YIELD_NS)) {
            return false;
        }
        Thread.yield();
        if (!crowded) {
            long tookNs = engine.surroundings.nowNs() - nowNs;
            turns = tookNs > SWITCH_NS && tookNs < TURN_NS ? turns + 1 : 0;
            if (alone && turns >= TURNS_BEFORE_NAP && Integer.bitCount(turns) == 1) {
                // The kernel gives a waking thread an idle core at once, but leaves two that take turns together.
                LockSupport.parkNanos(1);
            }
        }
        return true;
    }

    static boolean isPending(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        return several != null ? scan(several) == several.length : one != null && Operations.isPending(one);
    }
}
