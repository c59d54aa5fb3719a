package org.batonmpi.core.peer;

import org.batonmpi.core.progress.Task;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.DeviceException;
import org.jspecify.annotations.Nullable;

/** One peer's name and standing, and the means of asking for work on its behalf. */
public final class PeerState {
    /** How the pair stands. */
    private enum Standing {
        /** It has no connection and wants none. */
        INACTIVE,
        /** It is connected, or is trying to be. */
        ACTIVE,
        /** The peer has been given up, for good. */
        FAILED
    }

    private final ProcessId id;
    private final ProcessId self;
    private final boolean leader;
    private final Task task;
    private Standing standing = Standing.INACTIVE;
    private boolean routeChanged;
    private volatile boolean finalizing;
    private volatile @Nullable DeviceException failure;

    /**
     * Makes an inactive one.
     *
     * @param task sends what is queued for the peer, and moves its route on
     */
    public PeerState(ProcessId id, ProcessId self, Task task) {
        this.id = id;
        this.self = self;
        this.task = task;
        leader = self.compareTo(id) < 0;
    }

    public ProcessId id() {
        return id;
    }

    public boolean isSelf() {
        return id.equals(self);
    }

    /** Tells whether this side leads the pair, and so numbers its paths. */
    public boolean isLedFromHere() {
        return leader;
    }

    public boolean isActive() {
        return standing == Standing.ACTIVE;
    }

    /** Makes sure that the pair has a path or is looking for one, unless the peer has been given up. */
    public void activate() {
        if (standing == Standing.INACTIVE) {
            standing = Standing.ACTIVE;
            scheduleRoute();
        }
    }

    /** Notes that the pair has closed its connection. */
    public void deactivate() {
        if (standing == Standing.ACTIVE) {
            standing = Standing.INACTIVE;
        }
    }

    /** Gives the peer up. */
    public void fail(DeviceException reason) {
        standing = Standing.FAILED;
        failure = reason;
    }

    /** Returns why the peer has been given up, or null. Needs no lock. */
    public @Nullable DeviceException failure() {
        return failure;
    }

    /** Notes that the peer's program has called {@code Finalize}, and that all its messages have arrived. */
    public void onFinalizing() {
        finalizing = true;
    }

    /** Needs no lock. */
    public boolean isFinalizing() {
        return finalizing;
    }

    /** Asks for what is queued for the peer to be sent, as soon as netmods may be called. */
    public void schedule() {
        task.schedule();
    }

    /** Asks for a look at the pair's paths as well. */
    public void scheduleRoute() {
        routeChanged = true;
        task.schedule();
    }

    /** Tells whether such a look has been asked for since the last call. */
    public boolean takeRouteChange() {
        boolean changed = routeChanged;
        routeChanged = false;
        return changed;
    }

    @Override
    public String toString() {
        return "rank " + id.rank() + (id.job().equals(self.job()) ? "" : " of job " + id.job());
    }
}
