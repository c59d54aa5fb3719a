package org.batonmpi.netmod.portals4.rportals;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * A portal with flow control, its event queue and recovery portal, and the receiver's half of the pause protocol.
 *
 * <pre>
 * open --PT_DISABLED: PAUSE to each peer--> paused --all have answered or gone, and there is room: UNPAUSE--> open
 * </pre>
 *
 * <p>The peer that has waited longest is unpaused first, and the rest when its first operation has come.
 * Otherwise a sender that floods could take all the room after every pause.
 */
public final class ReliablePortal {
    private final RPortals rportals;
    private final int id;
    private final EventQueue queue;
    private final Portal portal;
    private final Portal recoveryPortal;
    private @Nullable OverflowBuffers overflow;
    private final SequencedSet<PortalsPeer> waiting = new LinkedHashSet<>();
    private @Nullable PortalsPeer favoured;
    private final StallTimer stall = new StallTimer();
    private boolean paused;
    private long round;
    private int acksDue;

    ReliablePortal(RPortals rportals, int id, EventQueue queue, Portal portal, Portal recoveryPortal) {
        this.rportals = rportals;
        this.id = id;
        this.queue = queue;
        this.portal = portal;
        this.recoveryPortal = recoveryPortal;
    }

    /** Makes a portal take any number of empty puts, with one entry that is never used up. */
    public static void acceptSignals(Portal portal, long userPointer) throws IOException {
        MatchEntry entry = new MatchEntry();
        entry.options = MatchEntry.OP_PUT | MatchEntry.EVENT_LINK_DISABLE;
        entry.ignoreBits = -1;
        entry.userPointer = userPointer;
        portal.append(entry, Portal.ListType.PRIORITY).check("PtlMEAppend");
    }

    /** Returns the portal that carries the traffic. */
    public Portal portal() {
        return portal;
    }

    /** Returns the index of the portal that takes PAUSE, PAUSE_ACK and UNPAUSE. */
    public int recoveryIndex() {
        return recoveryPortal.index();
    }

    /** Posts overflow buffers, and keeps them posted. Each takes any put of up to {@code maxPutBytes}. */
    public void overflowInto(Data memory, int buffers, int bufferBytes, int maxPutBytes) throws IOException {
        overflow = new OverflowBuffers(portal, memory, buffers, bufferBytes, maxPutBytes);
    }

    /**
     * Returns the next event that is not rportals' own, or null if the queue is empty. The bytes of a put are valid
     * until the next {@link RPortals#advance}.
     */
    public @Nullable PortalsEvent next() {
        for (PortalsEvent event = queue.get(); event != null; event = queue.get()) {
            if (event.kind() == EventKind.PT_DISABLED) {
                pause();
            } else if (overflow == null || !overflow.absorbs(event)) {
                if (favoured != null) {
                    unpauseAll();
                }
                return event;
            }
        }
        return null;
    }

    /** Claims the unexpected headers of the puts that {@link #next} has returned, and tells whether that worked. */
    public boolean claimHeaders() {
        return overflow == null || overflow.claim();
    }

    /** Frees what arrivals have used up, and reopens the portal if it is time. Returns zero if nothing happened. */
    int advance() {
        int work = overflow == null ? 0 : overflow.replenish();
        if (paused && acksDue == 0 && work == 0 && (overflow == null || overflow.hasRoom())) {
            reopen();
            work++;
        }
        if (favoured != null && favoured.hasEnded()) {
            unpauseAll();
            work++;
        }
        return work;
    }

    /** Tells whether {@link #advance} has something to do that no event will announce. */
    boolean hasWork() {
        return (paused && acksDue == 0)
                || (favoured != null && favoured.hasEnded())
                || (overflow != null && overflow.hasWork());
    }

    /** Stops waiting for peers that have held a pause up for too long, if others have answered it. */
    void endStall(long elapsedNs, long limitNs) {
        boolean heldUp = favoured != null
                || (paused && acksDue > 0 && acksDue < rportals.peers().size());
        if (!stall.exceeds(heldUp, 2 * round + (paused ? 0 : 1), elapsedNs, limitNs)) {
            return;
        }
        if (favoured != null) {
            unpauseAll();
            return;
        }
        for (PortalsPeer peer : List.copyOf(rportals.peers())) {
            if (peer.owesAck[id]) {
                peer.fail("the peer has held up a pause of portals4 for " + limitNs / 1_000_000 + " ms");
            }
        }
    }

    boolean isPaused() {
        return paused;
    }

    boolean hasDropped() {
        return queue.hasDropped();
    }

    /** Includes a peer in the pause under way, if there is one. */
    void includeInPause(PortalsPeer peer) {
        if (paused && !peer.hasEnded()) {
            peer.owesAck[id] = true;
            acksDue++;
            peer.signal(id, RecoverySignal.PAUSE, round);
        }
    }

    void onPauseAck(PortalsPeer peer, long ackRound, boolean hasOperations) {
        if (ackRound == round) {
            stopAwaitingAck(peer);
            if (hasOperations) {
                waiting.add(peer);
            } else {
                waiting.remove(peer);
            }
        }
    }

    /** Waits no longer for a peer that has ended. */
    void forget(PortalsPeer peer) {
        stopAwaitingAck(peer);
        waiting.remove(peer);
    }

    private void stopAwaitingAck(PortalsPeer peer) {
        if (peer.owesAck[id]) {
            peer.owesAck[id] = false;
            acksDue--;
        }
    }

    private void pause() {
        if (!paused) {
            paused = true;
            favoured = null;
            round++;
            rportals.disabled++;
            for (PortalsPeer peer : rportals.peers()) {
                includeInPause(peer);
            }
        }
    }

    private void reopen() {
        ReturnCode code = portal.enable();
        paused = false;
        if (code != ReturnCode.OK) {
            for (PortalsPeer peer : rportals.peers()) {
                peer.fail("PtlPTEnable returned " + code);
            }
        } else if (waiting.isEmpty()) {
            unpauseAll();
        } else {
            favoured = waiting.removeFirst();
            favoured.signal(id, RecoverySignal.UNPAUSE, round);
        }
    }

    private void unpauseAll() {
        for (PortalsPeer peer : rportals.peers()) {
            if (peer != favoured && !peer.hasEnded()) {
                peer.signal(id, RecoverySignal.UNPAUSE, round);
            }
        }
        favoured = null;
    }
}
