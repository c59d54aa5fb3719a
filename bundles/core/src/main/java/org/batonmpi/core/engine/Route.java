package org.batonmpi.core.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** The paths of one VC, and the search for new ones. */
final class Route {
    /** How a netmod has been failing this pair. */
    record Strikes(int count, long asideUntilNs) {}

    final List<Path> paths = new ArrayList<>(0);
    /** The highest epoch known to be committed. */
    int epoch;
    /** The highest epoch of a path that this side gave up before it had the peer's marker. */
    int fenced;
    /** The path that was opened last, until it closes. */
    @Nullable
    Path carrier;
    /** The netmod that either side asked for last; null if neither has. */
    @Nullable
    String wanted;

    /** This side's attempt at contact or at an upgrade, until it is committed or has failed. */
    @Nullable
    Attempt dialling;
    /** The peer's attempts at contact that have not been committed or failed. */
    int answering;

    int failedDials;
    long retryNs = Long.MIN_VALUE;
    long neededSinceNs = Long.MAX_VALUE;
    long goneSinceNs = Long.MAX_VALUE;
    long reconsiderNs = Long.MAX_VALUE;
    final Map<String, Strikes> strikes = new HashMap<>();

    /** Calls of {@code routeTo}, and the like. */
    final List<Operation> waiting = new ArrayList<>(0);
    /** The path that a call of {@code use} waits to see open. */
    @Nullable
    Path moving;

    /** The failure to carry out as soon as netmods may be called, or at {@link #doomNs}. */
    @Nullable
    DeviceException doom;

    long doomNs;

    String lastNetmod = "none";
    long pausedSinceNs;
    boolean everOpened;
    boolean broke;
    long swaps;
    long failovers;

    /** Returns the newest committed path, unless it is on its way out. */
    @Nullable
    Path current() {
        for (int i = 0; i < paths.size(); i++) {
            Path path = paths.get(i);
            if (path.epoch != 0 && path.epoch == epoch && !path.draining && path.broken == null) {
                return path;
            }
        }
        return null;
    }
}
