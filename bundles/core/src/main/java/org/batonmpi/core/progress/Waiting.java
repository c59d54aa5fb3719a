package org.batonmpi.core.progress;

import java.util.function.BooleanSupplier;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * How the program's threads wait. A lone waiter spins with the lock held, then polls between yields, then parks and
 * leaves the polling to the background thread.
 */
public final class Waiting {
    /** About twenty microseconds of polls. */
    private static final int SPIN_POLLS = 1000;

    /** The first polls, about two microseconds, follow each other at once. A pause would add to a message's latency. */
    private static final int UNPAUSED_POLLS = 256;

    /** A round trip's worth: two threads that answer each other then keep their cores, although others wait too. */
    private static final int SHARED_SPIN_POLLS = 400;

    private static final int CROWDED_TURNS = 32;
    private static final int IDLE_CALLS_BEFORE_YIELD = 200;

    private final Gate gate;
    private final Poller poller;
    private final Completions completions;
    private final Yielding yielding;
    private final Parking parking;
    private final boolean crowded;
    private int idleCalls;

    /**
     * Makes one.
     *
     * @param crowded whether ranks outnumber cores, so that a waiting thread should not spin
     */
    public Waiting(Progress progress, StallHandler stalls, boolean crowded) {
        gate = progress.gate();
        poller = progress.poller();
        completions = progress.completions();
        yielding = new Yielding(progress.scheduler(), progress.parked(), crowded);
        parking = new Parking(gate, progress.scheduler(), progress.parked(), stalls);
        this.crowded = crowded;
    }

    /** Waits for an operation. Called with the lock held, which it releases. */
    @DontInline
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
    @DontInline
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

    @DontInline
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
    @DontInline
    public boolean linger(BooleanSupplier written) {
        int patience = patience(SHARED_SPIN_POLLS);
        for (int idle = 0; !written.getAsBoolean(); idle++) {
            if (idle == patience) {
                return lingerYielding(written);
            }
            // A look at memory takes a fraction of a poll's time.
            relax(idle / 2);
        }
        return true;
    }

    @DontInline
    private boolean lingerYielding(BooleanSupplier written) {
        long sinceNs = yielding.begin();
        try {
            for (long turn = 0; !written.getAsBoolean(); turn++) {
                pollOnce();
                if ((crowded && turn == CROWDED_TURNS) || !yielding.tryPause(sinceNs)) {
                    return false;
                }
            }
            return true;
        } finally {
            yielding.end();
        }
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
    @DontInline
    private int patience(int amongOthers) {
        if (crowded) {
            return 1;
        }
        return yielding.isAnyYielding() ? amongOthers : yielding.isTakingTurns() ? 1 : SPIN_POLLS;
    }

    /**
     * Polls until the operation ends (any, if null), somebody else needs the lock, or nothing has happened for a while.
     * Tells whether anything happened.
     */
    @DontInline
    private boolean spin(@Nullable Operation operation, int patience) {
        int completed = completions.count();
        boolean worked = false;
        for (int idle = 0; idle != patience; idle++) {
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
            relax(idle);
        }
        return worked;
    }

    private static void relax(int idlePolls) {
        if (idlePolls >= UNPAUSED_POLLS) {
            Thread.onSpinWait();
        }
    }

    /** Waits for one operation, or for any of several. An error here would leave them with the caller's buffers. */
    @DontInline
    private void persist(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        try {
            while (isPending(one, several)) {
                if (takeTurn(one, several)) {
                    makeWay();
                } else if (!yieldUntilWork(one, several)) {
                    parking.park(one, several, yielding);
                    completions.run();
                }
            }
        } catch (Error e) {
            throw gate.fail(e);
        }
    }

    /** Takes the lock and spins. Tells whether anything has happened, or the wait is over. */
    @DontInline
    private boolean takeTurn(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        boolean worked;
        parking.reenter();
        try {
            worked = !isPending(one, several) || spin(one, patience(1));
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
        return completions.run() || worked;
    }

    @DontInline
    private void makeWay() {
        if (gate.isContended()) {
            Thread.yield();
        }
    }

    /** Polls between pauses until something happens, or returns false if it is time to park. */
    @DontInline
    private boolean yieldUntilWork(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        long sinceNs = yielding.begin();
        try {
            while (yielding.tryPause(sinceNs)) {
                if (takeTurn(one, several)) {
                    return true;
                }
            }
            return false;
        } finally {
            yielding.end();
        }
    }

    @DontInline
    static boolean isPending(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        return several != null ? scan(several) == several.length : one != null && Operations.isPending(one);
    }
}
