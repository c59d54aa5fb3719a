package org.batonmpi.core.progress;

import java.util.function.Supplier;
import org.batonmpi.core.util.Allocator;
import org.jspecify.annotations.Nullable;

/** The parts of one session's progress engine, and the turns that threads other than the program's take in it. */
public record Progress(
        Scheduler scheduler, Gate gate, Poller poller, Timers timers, Completions completions, ParkedThreads parked) {

    /** Makes the parts. */
    public static Progress create(String rankName, Scheduler scheduler, Allocator allocator) {
        Gate gate = new Gate(rankName, scheduler, allocator);
        return new Progress(
                scheduler,
                gate,
                new Poller(allocator),
                new Timers(scheduler),
                new Completions(gate),
                new ParkedThreads());
    }

    /** Runs a rare call of the program with the lock held, and then the tasks that it has scheduled. */
    public <T extends @Nullable Object> T locked(Supplier<T> call) {
        gate.enter();
        return runAndExit(call);
    }

    /** Does the same for a call with no result. */
    public void exclusively(Runnable call) {
        locked(resultless(call));
    }

    /** Does the same even if the engine has failed or the heap is full, for a call that must not be turned away. */
    public <T extends @Nullable Object> T unconditionally(Supplier<T> call) {
        gate.enterRegardless();
        return runAndExit(call);
    }

    /** Does the same for a call with no result. */
    public void unconditionally(Runnable call) {
        unconditionally(resultless(call));
    }

    private static Supplier<Boolean> resultless(Runnable call) {
        return () -> {
            call.run();
            return true;
        };
    }

    private <T extends @Nullable Object> T runAndExit(Supplier<T> call) {
        try {
            T result = call.get();
            poller.runTasks();
            return result;
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    /** Makes every parked thread look again at what it waits for. */
    public void wakeParked() {
        gate.enterUnchecked();
        try {
            parked.wakeAll();
        } finally {
            gate.exit();
        }
    }

    /** Polls once for the background thread, runs the continuations, and tells whether anything happened. */
    public boolean step() {
        boolean worked;
        gate.enterUnchecked();
        try {
            gate.setAsleep(false);
            worked = mayPoll() && poller.poll();
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
        return completions.run() || worked;
    }

    /**
     * Prepares for the background thread to sleep. {@link Scheduler#summon} is called if it should wake early.
     *
     * @return the most nanoseconds that it may sleep
     */
    public long rest() {
        gate.enterUnchecked();
        try {
            if (!mayPoll() || poller.poll() || poller.isHoldingPackets() || completions.areDue()) {
                return 0;
            }
            long limitNs = Math.min(timers.dueNs() - timers.nowNs(), poller.arm());
            gate.setAsleep(limitNs > 0);
            return Math.max(limitNs, 0);
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    private boolean mayPoll() {
        return gate.hasReserve() && !gate.hasFailed();
    }
}
