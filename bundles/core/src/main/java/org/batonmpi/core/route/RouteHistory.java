package org.batonmpi.core.route;

import org.batonmpi.core.path.Path;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Timers;
import org.batonmpi.core.util.FlightEvents;

/** What has become of a route so far: its netmod, its swaps and its failovers. */
public final class RouteHistory {
    private final PeerState peer;
    private final Timers timers;
    private String netmod = "none";
    private boolean inUse;
    private boolean broken;
    private long pausedSinceNs;
    private long swaps;
    private long failovers;

    RouteHistory(PeerState peer, Timers timers) {
        this.peer = peer;
        this.timers = timers;
    }

    /** Returns the netmod of the path that opened last. */
    public String netmod() {
        return netmod;
    }

    public long swaps() {
        return swaps;
    }

    public long failovers() {
        return failovers;
    }

    /** Notes that the pair has closed its connection, so that the next path replaces none. */
    public void onDisconnected() {
        inUse = false;
    }

    /** Tells whether a path has broken, and none has opened since. */
    boolean isRecovering() {
        return broken;
    }

    void onPaused() {
        pausedSinceNs = timers.nowNs();
    }

    void onBroken() {
        broken = true;
    }

    void onOpened(Path path) {
        String next = path.transport().name();
        if (inUse) {
            swaps += broken ? 0 : 1;
            failovers += broken ? 1 : 0;
            FlightEvents.swap(peer, netmod, next, broken, timers.nowNs() - pausedSinceNs);
        }
        inUse = true;
        broken = false;
        netmod = next;
    }
}
