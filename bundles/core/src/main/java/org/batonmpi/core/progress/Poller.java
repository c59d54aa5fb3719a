package org.batonmpi.core.progress;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.core.util.NodeQueue;
import org.batonmpi.jit.DontInline;
import org.jspecify.annotations.Nullable;

/** One turn of progress: polls the netmods that have connections, then runs the tasks that are due. */
public final class Poller {
    private static final long BLOCKED_NAP_NS = 1_000_000;

    private final Allocator allocator;
    private final NodeQueue<Task> tasks = new NodeQueue<>();
    private int listed;
    private Pollable[] polled = {};
    private @Nullable Task whenIdle;
    private int polls;
    private int work;
    private boolean holding;

    Poller(Allocator allocator) {
        this.allocator = allocator;
    }

    public void add(Pollable netmod) {
        polled = Arrays.copyOf(polled, polled.length + 1);
        polled[polled.length - 1] = netmod;
    }

    public void remove(Pollable netmod) {
        List<Pollable> rest = new ArrayList<>(Arrays.asList(polled));
        rest.remove(netmod);
        polled = rest.toArray(new Pollable[0]);
    }

    /** Takes a turn, and tells whether anything happened. */
    @DontInline
    public boolean poll() {
        polls++;
        holding = false;
        int before = work;
        for (Pollable netmod : polled) {
            int found = netmod.poll();
            work += found;
        }
        if (whenIdle != null && work == before) {
            releaseIdleTask();
        }
        runTasksInReserve();
        return work != before;
    }

    /** Runs each task that is due, unless the heap has just filled up. They can wait. */
    public void runTasksInReserve() {
        if (listed != 0 && allocator.hasReserve()) {
            runListed();
        }
    }

    /** Runs each task that is due. Never called from inside a netmod. */
    public void runTasks() {
        if (listed != 0) {
            runListed();
        }
    }

    @DontInline
    private void runListed() {
        for (int remaining = listed; remaining > 0; remaining--) {
            // It stays listed while it runs, so that it can still clean up after an error has cut it short.
            Task task = Objects.requireNonNull(tasks.first());
            boolean finished = task.run();
            tasks.remove(task.node);
            listed--;
            if (!finished) {
                list(task);
            }
        }
    }

    void list(Task task) {
        tasks.add(task.node);
        listed++;
    }

    /** Schedules a task for the next poll that finds nothing. There is room for one. */
    public void scheduleWhenIdle(Task task) {
        whenIdle = task;
    }

    /** Schedules that task now, since a busy rank may never be idle. */
    public void releaseIdleTask() {
        Task task = whenIdle;
        whenIdle = null;
        if (task != null) {
            task.schedule();
        }
    }

    /** Notes that a task has got something done, so that waiters keep polling. */
    public void countWork() {
        work++;
    }

    /** Notes that a netmod may hold packets back until the next poll. */
    public void onPacketHeld() {
        holding = true;
    }

    /** Tells whether a netmod may be holding packets back. Without the lock, it covers the caller's own sends. */
    public boolean isHoldingPackets() {
        return holding;
    }

    /** Returns a number that changes with every poll. Needs no lock. */
    public int polls() {
        return polls;
    }

    /** Prepares every netmod for sleep, and returns the most nanoseconds that it may last. */
    long arm() {
        long limitNs = tasks.isEmpty() ? Long.MAX_VALUE : BLOCKED_NAP_NS;
        for (Pollable netmod : polled) {
            limitNs = Math.min(limitNs, netmod.arm());
        }
        return limitNs;
    }
}
