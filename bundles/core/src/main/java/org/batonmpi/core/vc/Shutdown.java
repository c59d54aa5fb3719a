package org.batonmpi.core.vc;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Completions;
import org.batonmpi.core.progress.ParkedThreads;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The end of a session, here and at its peers. This rank first flushes its sends, and later closes every VC. */
public final class Shutdown {
    private enum Phase {
        RUNNING,
        FLUSHING,
        CLOSING
    }

    private final Completions completions;
    private final ParkedThreads parked;

    /** The peers that {@link #operation} waits for. */
    private final Set<PeerState> awaited = new HashSet<>();

    private Operation operation = new Operation();
    private volatile Phase phase = Phase.RUNNING;
    private volatile boolean anyPeerFinalizing;
    private @Nullable Runnable onPeerStalled;

    public Shutdown(Progress progress) {
        completions = progress.completions();
        parked = progress.parked();
    }

    /**
     * Tells the peers that this rank has finished, and returns an operation that ends when every queued send has left.
     *
     * @param stalled run as a continuation, once, if a peer turns out to wait for what this rank will never do
     */
    public Operation flush(Collection<VirtualConnection> contacted, Runnable stalled) {
        onPeerStalled = stalled;
        return begin(Phase.FLUSHING, contacted);
    }

    /** Starts to close every VC. The operation ends when all are closed. */
    public Operation closeAll(Collection<VirtualConnection> contacted) {
        return begin(Phase.CLOSING, contacted);
    }

    private Operation begin(Phase next, Collection<VirtualConnection> contacted) {
        phase = next;
        operation = new Operation();
        Operations.begin(operation);
        for (VirtualConnection vc : contacted) {
            awaited.add(vc.state());
            vc.state().schedule();
        }
        endIfDone();
        return operation;
    }

    /** Tells whether this rank is in {@code Finalize}. Needs no lock. */
    public boolean hasBegun() {
        return phase != Phase.RUNNING;
    }

    /** Tells whether a peer is known to be. Needs no lock. */
    public boolean isAnyPeerFinalizing() {
        return anyPeerFinalizing;
    }

    boolean closesAll() {
        return phase == Phase.CLOSING;
    }

    void setAwaited(PeerState peer, boolean busy) {
        if (!busy) {
            awaited.remove(peer);
            endIfDone();
        } else if (closesAll() && Operations.isPending(operation)) {
            awaited.add(peer);
        }
    }

    private void endIfDone() {
        if (awaited.isEmpty() && Operations.isPending(operation)) {
            completions.end(operation, null);
        }
    }

    void onPeerFinalizing() {
        anyPeerFinalizing = true;
        if (!hasBegun()) {
            parked.wakeAll();
        }
    }

    void onPeerStalled() {
        if (onPeerStalled != null) {
            completions.later(onPeerStalled);
            onPeerStalled = null;
        }
    }
}
