package org.batonmpi.core.progress;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * How the program's threads wait. A lone waiter spins with the lock held, then polls between yields, then parks and
 * leaves the polling to the background thread. Several waiters take turns by yielding; beyond a few, they park at once.
 */
public final class Waiting {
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

    private final Gate gate;
    private final Poller poller;
    private final Completions completions;
    private final Scheduler scheduler;
    private final Parking parking;
    private final boolean crowded;
    private final AtomicInteger yielding = new AtomicInteger();
    private int idleCalls;

    /** How many yields in a row gave a short turn. It may have been the peer's, on this core, so spinning is futile. */
    private int turns;

    /**
     * Makes one.
     *
     * @param crowded whether ranks outnumber cores, so that a waiting thread should not spin
     */
    public Waiting(Progress progress, StallHandler stalls, boolean crowded) {
        gate = progress.gate();
        poller = progress.poller();
        completions = progress.completions();
        scheduler = progress.scheduler();
        parking = new Parking(gate, scheduler, progress.parked(), stalls);
        this.crowded = crowded;
    }

    /** Waits for an operation. Called with the lock held, which it releases. */
    public void awaitLocked(Operation operation) {
        try {
            if (Operations.isPending(operation)) {
                spin(operation, patience(SHARED_SPIN_POLLS));
            } else if (poller.isHoldingPackets()) {
                poller.poll();
            }
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
        completions.run();
        if (Operations.isPending(operation)) {
            persist(operation, null);
        }
    }

    /** See {@link Device#awaitAny}. */
    public int awaitAny(@Nullable Operation[] operations) {
        int found = scan(operations);
        if (found == operations.length || poller.isHoldingPackets()) {
            pollOnce();
        }
        // Another thread may take the one that was done.
        for (; found == operations.length; found = scan(operations)) {
            persist(null, operations);
        }
        return found;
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

    /** See {@link Device#progress}. */
    public void progress() {
        onPolled(pollOnce());
    }

    private boolean pollOnce() {
        boolean worked;
        gate.enter();
        try {
            worked = poller.poll();
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
        return completions.run() || worked;
    }

    /** See {@link Device#linger}. */
    public boolean linger(int turn) {
        if (crowded) {
            progress();
            return turn < CROWDED_TURNS;
        }
        Thread.onSpinWait();
        return turn + 1 < patience(SHARED_SPIN_POLLS);
    }

    /** Gives the processor away when a program that polls keeps finding nothing. */
    public void onPolled(boolean worked) {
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
        int completed = completions.count();
        boolean worked = false;
        for (int idle = 0; idle < patience; idle++) {
            if (poller.poll()) {
                worked = true;
                idle = -1;
                boolean ended = operation == null ? completed != completions.count() : !Operations.isPending(operation);
                if (ended || !gate.hasReserve() || gate.hasFailed()) {
                    break;
                }
            }
            if (gate.isContended() || completions.areDue()) {
                break;
            }
            Thread.onSpinWait();
        }
        return worked;
    }

    /** Waits for one operation, or for any of several. An error here would leave them with the caller's buffers. */
    private void persist(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        boolean counted = false;
        long idleSinceNs = 0;
        int scanned = completions.count() - 1;
        try {
            while (true) {
                boolean worked;
                parking.reenter();
                try {
                    if (scanned != completions.count() && !isPending(one, several)) {
                        return;
                    }
                    scanned = completions.count();
                    worked = spin(one, patience(1));
                } catch (Error e) {
                    throw gate.fail(e);
                } finally {
                    gate.exit();
                }
                worked |= completions.run();
                if (scanned != completions.count() && !isPending(one, several)) {
                    return;
                }
                if (worked && counted) {
                    counted = false;
                    yielding.decrementAndGet();
                } else if (!worked && !counted) {
                    counted = true;
                    boolean tooMany = yielding.incrementAndGet() > MAX_YIELDING;
                    idleSinceNs = scheduler.nowNs() - (tooMany ? YIELD_NS : 0);
                }
                if (counted && !tryPause(idleSinceNs)) {
                    counted = false;
                    yielding.decrementAndGet();
                    parking.park(one, several, yielding);
                    if (!isPending(one, several)) {
                        completions.run();
                        return;
                    }
                } else if (!counted && gate.isContended()) {
                    Thread.yield();
                }
            }
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            if (counted) {
                yielding.decrementAndGet();
            }
        }
    }

    /** Lets a moment pass between two polls, or returns false if it is time to park. */
    private boolean tryPause(long idleSinceNs) {
        long nowNs = scheduler.nowNs();
        boolean alone = !parking.isAnyParked() && yielding.getOpaque() == 1;
        boolean keepsCore = (crowded || !alone) && Thread.currentThread().isVirtual();
        if (nowNs - idleSinceNs >= (keepsCore ? VIRTUAL_YIELD_NS : YIELD_NS)) {
            return false;
        }
        if (!crowded && scheduler.isConnecting()) {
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

    static boolean isPending(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        return several != null ? scan(several) == several.length : one != null && Operations.isPending(one);
    }
}
