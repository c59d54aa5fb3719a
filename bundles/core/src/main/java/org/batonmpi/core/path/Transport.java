package org.batonmpi.core.path;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batonmpi.core.progress.Completions;
import org.batonmpi.core.progress.Pollable;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.jspecify.annotations.Nullable;

/** A netmod that the engine may use. It is polled while it has a path, and whatever it throws breaks those paths. */
public final class Transport implements Pollable {
    private final String name;
    private final int nearCost;
    private final int farCost;
    private final Poller poller;
    private final Completions completions;
    private final List<Path> paths = new ArrayList<>();

    /** Made now, because it is needed when nothing can be. */
    private final String outOfMemory;

    private final Operation retirement = new Operation();

    /** Set from its first path until it has retired. */
    private @Nullable Endpoint endpoint;

    /**
     * Stands for a netmod.
     *
     * @param nearCost its {@link NetMod#estimateCost} for a peer on this host
     * @param farCost the same for a peer on another
     */
    public Transport(String name, int nearCost, int farCost, Progress progress) {
        this.name = name;
        this.nearCost = nearCost;
        this.farCost = farCost;
        outOfMemory = "netmod " + name + " met an OutOfMemoryError";
        poller = progress.poller();
        completions = progress.completions();
    }

    public String name() {
        return name;
    }

    /** Returns the lowest cost that a peer can have. */
    public int estimateCost(boolean sameHost) {
        return sameHost ? nearCost : farCost;
    }

    void add(Path path, Endpoint owner) {
        if (paths.isEmpty()) {
            endpoint = owner;
            poller.add(this);
        }
        paths.add(path);
    }

    void remove(Path path) {
        if (paths.remove(path) && paths.isEmpty()) {
            poller.remove(this);
            endRetirement();
        }
    }

    /** Stops using the netmod. The operation ends when its last path has closed. */
    public Operation retire() {
        if (!isRetiring()) {
            Operations.begin(retirement);
        }
        if (paths.isEmpty()) {
            endRetirement();
        }
        return retirement;
    }

    public boolean isRetiring() {
        return !Operations.isIdle(retirement);
    }

    public boolean hasRetired() {
        return Operations.isDone(retirement);
    }

    private void endRetirement() {
        if (isRetiring()) {
            endpoint = null;
        }
        if (Operations.isPending(retirement)) {
            completions.end(retirement, null);
        }
    }

    /** Breaks every path. */
    public void breakPaths(String reason) {
        for (int i = 0; i < paths.size(); i++) {
            paths.get(i).onBroken(reason);
        }
    }

    /** Breaks every path because the netmod threw. Their streams go on from where each side has got to. */
    public void onThrown(Throwable thrown) {
        breakPaths(describe(thrown));
    }

    String describe(Throwable thrown) {
        return thrown instanceof OutOfMemoryError ? outOfMemory : "the netmod threw " + thrown;
    }

    @Override
    public int poll() {
        try {
            return Objects.requireNonNull(endpoint).poll();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            for (int i = 0; i < paths.size(); i++) {
                paths.get(i).onThrownWhileSending(e);
            }
            return 0;
        }
    }

    @Override
    public long arm() {
        try {
            return Objects.requireNonNull(endpoint).arm();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            onThrown(e);
            return 0;
        }
    }

    /** Lets the netmod do its rare work, also with no path: its last may have left something to clear away. */
    public void maintain(long nowNs) {
        try {
            if (endpoint != null) {
                endpoint.maintain(nowNs);
            }
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            onThrown(e);
        }
    }

    /** Adds the netmod's counters, under its name, if it has a path. */
    public void count(Map<String, Long> counters) {
        if (endpoint != null && !paths.isEmpty()) {
            endpoint.counters((counter, value) -> counters.put(name + "." + counter, value));
        }
    }
}
