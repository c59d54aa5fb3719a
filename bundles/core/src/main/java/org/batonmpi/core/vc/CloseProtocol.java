package org.batonmpi.core.vc;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * How a pair parts. A side whose program has finished says so with FINALIZE. Then comes CH3's close protocol: each side
 * asks with CLOSE, and acknowledges the other's, once its transfers have ended.
 */
public final class CloseProtocol {
    /** The most that one side has said. */
    private enum Said {
        NOTHING,
        CLOSE,
        ACKNOWLEDGED
    }

    private final PeerState peer;
    private final OutStream out;
    private final Shutdown shutdown;
    private final Progress progress;
    private final List<Operation> waiting = new ArrayList<>(0);

    /** How many communicators and sessions hold the peer. */
    private int holds;

    /** Whether the last of them has let go. */
    private boolean released;

    private Said ours = Said.NOTHING;
    private Said theirs = Said.NOTHING;
    private boolean saidFinalize;
    private long stalledSinceNs = Long.MAX_VALUE;

    /** A peer of this job is held for the whole session. */
    CloseProtocol(PeerState peer, OutStream out, Shutdown shutdown, Progress progress, boolean ofThisJob) {
        this.peer = peer;
        this.out = out;
        this.shutdown = shutdown;
        this.progress = progress;
        holds = ofThisJob ? 1 : 0;
    }

    /** See {@link ControlPlane#hold}. */
    public void hold() {
        holds++;
    }

    /** See {@link ControlPlane#release}. */
    public void release(@Nullable Operation closed) {
        released = --holds == 0 && peer.isActive();
        if (closed != null) {
            Operations.begin(closed);
            if (released) {
                waiting.add(closed);
            } else {
                progress.completions().end(closed, null);
            }
        }
        peer.schedule();
    }

    /** Tells a peer in {@code Finalize}, once, that a wait here cannot end because of it, and returns when it did. */
    public long reportStall() {
        if (stalledSinceNs == Long.MAX_VALUE) {
            stalledSinceNs = progress.timers().nowNs();
            if (peer.isActive() && ours == Said.NOTHING) {
                out.send(Packet.STALLED, 0, 0);
            }
        }
        return stalledSinceNs;
    }

    boolean isUnderWay() {
        return isStartedHere() || isStartedByPeer();
    }

    boolean isStartedHere() {
        return released || shutdown.hasBegun();
    }

    boolean isStartedByPeer() {
        return theirs != Said.NOTHING;
    }

    /** Tells whether this side wants the connection closed. */
    boolean isWanted() {
        return shutdown.closesAll() || (holds == 0 && (released || isStartedByPeer()));
    }

    boolean isClosed() {
        return ours == Said.ACKNOWLEDGED && theirs == Said.ACKNOWLEDGED;
    }

    void onClose(boolean acknowledges) {
        theirs = acknowledges || theirs == Said.ACKNOWLEDGED ? Said.ACKNOWLEDGED : Said.CLOSE;
        peer.schedule();
    }

    void onFinalize() {
        peer.onFinalizing();
        shutdown.onPeerFinalizing();
    }

    void onStalled() {
        shutdown.onPeerStalled();
    }

    /** Says what can be said, given whether sends are still queued and payloads still arriving. */
    void advance(boolean sending, boolean receiving) {
        if (!peer.isActive() || sending) {
            return;
        }
        if (shutdown.hasBegun() && !saidFinalize && ours == Said.NOTHING && !peer.isSelf()) {
            saidFinalize = true;
            out.send(Packet.FINALIZE, 0, 0);
        }
        Said next = isStartedByPeer() ? Said.ACKNOWLEDGED : Said.CLOSE;
        if (!receiving && isWanted() && ours != next && ours != Said.ACKNOWLEDGED) {
            ours = next;
            out.send(Packet.CLOSE, next == Said.ACKNOWLEDGED ? 1 : 0, 0);
        }
    }

    /** Tells the session's shutdown whether it still has to wait for this pair. */
    void report(boolean sending) {
        shutdown.setAwaited(peer, peer.isActive() && (shutdown.closesAll() || sending || out.hasBacklog()));
    }

    void onDisconnected() {
        released = false;
        ours = Said.NOTHING;
        theirs = Said.NOTHING;
        while (!waiting.isEmpty()) {
            progress.completions().end(waiting.removeLast(), null);
        }
    }

    /** Returns CH3's name for the state of a VC that is in use. */
    String stateName() {
        return switch (ours) {
            case NOTHING -> isStartedByPeer() ? "REMOTE_CLOSE" : "ACTIVE";
            case CLOSE -> "LOCAL_CLOSE";
            case ACKNOWLEDGED -> isClosed() ? "CLOSED" : "CLOSE_ACKED";
        };
    }
}
