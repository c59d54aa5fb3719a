package org.batonmpi.netmod.portals4.rportals;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.MemoryDescriptor;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.ReturnCode;
import org.jspecify.annotations.Nullable;

/**
 * Makes puts and gets survive disabled portals. One thread at a time calls it, and nothing happens between calls.
 *
 * <p>A poll is {@link #advance}, the interface's progress, {@link #takeSignals}, and then {@link ReliablePortal#next}
 * on each reliable portal until it is empty.
 */
public final class RPortals {
    /** The bits in a {@link PortalsPeer#number}: a slot, below a count that tells its successive holders apart. */
    public static final int NUMBER_BITS = 28;

    /** The events that each target-side queue holds. */
    public static final int QUEUE_EVENTS = 1 << 16;

    /** A peer has at most three signals for each reliable portal under way, so the recovery queue cannot fill. */
    public static final int MAX_PEERS = QUEUE_EVENTS / 16;

    /** The events of a put; a get has one. */
    public static final int PUT_EVENTS = 2;

    long disabled;

    private final NetworkInterface network;
    private final EventQueue originQueue;
    private final EventQueue recoveryQueue;
    private final MemoryDescriptor memory;
    private final ReliablePortal[] reliablePortals;
    private final List<PortalsPeer> peers = new ArrayList<>();
    private final ArrayDeque<SendQueue> waiting = new ArrayDeque<>();
    private @Nullable PortalsPeer[] slots = new PortalsPeer[8];
    private final StallTimer creditStall = new StallTimer();
    private long refunds;
    private long checkedNs;
    private int generation;
    private int credits;
    private long retransmissions;
    private long unexpectedEvents;

    /**
     * Allocates the portals and the queues.
     *
     * @param portalCount the number of portals that carry traffic, at most five
     * @param queueEvents the size of each one's event queue
     * @param originEvents the most initiator events that may be due at once, from {@link #PUT_EVENTS} up
     */
    public RPortals(NetworkInterface network, int portalCount, int queueEvents, int originEvents) throws IOException {
        this.network = network;
        credits = originEvents;
        // The credits of a peer that has gone are taken back, although its events may still come.
        originQueue = network.allocateQueue(originEvents + QUEUE_EVENTS);
        recoveryQueue = network.allocateQueue(QUEUE_EVENTS);
        memory = network.bind(originQueue);
        reliablePortals = new ReliablePortal[portalCount];
        for (int id = 0; id < portalCount; id++) {
            EventQueue queue = network.allocateQueue(queueEvents);
            Portal portal = network.allocatePortal(queue, true);
            Portal recoveryPortal = network.allocatePortal(recoveryQueue, false);
            ReliablePortal.acceptSignals(recoveryPortal, id);
            reliablePortals[id] = new ReliablePortal(this, id, queue, portal, recoveryPortal);
        }
    }

    /** Returns one of the portals that carry traffic. */
    public ReliablePortal rportal(int id) {
        return reliablePortals[id];
    }

    /** Adds a peer, which must be done before the other side may send. Returns null if there are too many. */
    public @Nullable PortalsPeer add() {
        if (peers.size() == MAX_PEERS) {
            return null;
        }
        if (peers.size() == slots.length) {
            slots = Arrays.copyOf(slots, slots.length * 2);
        }
        int slot = 0;
        while (slots[slot] != null) {
            slot++;
        }
        generation = (generation + 1) % ((1 << NUMBER_BITS) / MAX_PEERS);
        PortalsPeer peer = new PortalsPeer(this, generation * MAX_PEERS + slot, reliablePortals.length);
        slots[slot] = peer;
        peers.add(peer);
        for (ReliablePortal rportal : reliablePortals) {
            rportal.includeInPause(peer);
        }
        return peer;
    }

    /** Forgets a peer and its operations. That counts as its acknowledgement of any pause. */
    public void remove(PortalsPeer peer) {
        if (peers.remove(peer)) {
            peer.end();
            slots[peer.number() % MAX_PEERS] = null;
        }
    }

    /** Returns the peer with that number, unless it has been removed. */
    public @Nullable PortalsPeer find(int number) {
        int slot = number & (MAX_PEERS - 1);
        PortalsPeer peer = slot < slots.length ? slots[slot] : null;
        return peer != null && peer.number() == number ? peer : null;
    }

    /** Takes the initiator events, and returns their number. */
    public int takeAnswers() {
        int work = 0;
        for (PortalsEvent event = originQueue.get(); event != null; event = originQueue.get()) {
            work++;
            PortalsPeer peer = find(UserPointer.peerNumber(event.userPointer));
            if (peer != null && peer.isOpen()) {
                SendQueue sendQueue = peer.sendQueue(UserPointer.rportal(event.userPointer));
                sendQueue.onEvent(UserPointer.position(event.userPointer), event);
            }
        }
        return work;
    }

    /** Takes initiator events, restocks and reopens portals, and issues what waits. Zero means nothing happened. */
    public int advance() {
        int work = takeAnswers();
        for (ReliablePortal rportal : reliablePortals) {
            work += rportal.advance();
        }
        // A send queue that is stopped again goes to the back, so that each gets its turn at the credits.
        for (int turns = waiting.size(); turns > 0 && credits >= PUT_EVENTS; turns--) {
            SendQueue sendQueue = waiting.removeFirst();
            sendQueue.waiting = false;
            work += sendQueue.issue();
        }
        return work;
    }

    /** Acts on the PAUSE, PAUSE_ACK and UNPAUSE that have come, and returns their number. */
    public int takeSignals() {
        int work = 0;
        for (PortalsEvent event = recoveryQueue.get(); event != null; event = recoveryQueue.get()) {
            work++;
            PortalsPeer peer = find((int) event.matchBits);
            RecoverySignal signal = RecoverySignal.of(event.headerData);
            if (!event.is(EventKind.PUT)) {
                reject(peer, event);
            } else if (peer != null && !peer.hasEnded()) {
                int id = (int) event.userPointer;
                long round = RecoverySignal.round(event.headerData);
                switch (signal) {
                    case PAUSE -> peer.sendQueue(id).onPause(round);
                    case PAUSE_ACK, PAUSE_ACK_WAITING ->
                        reliablePortals[id].onPauseAck(peer, round, signal != RecoverySignal.PAUSE_ACK);
                    case UNPAUSE -> peer.sendQueue(id).onUnpause(round);
                }
            }
        }
        return work;
    }

    /** Counts an event that should not have come, and fails the peer that it concerns, if any. */
    public void reject(@Nullable PortalsPeer peer, PortalsEvent event) {
        unexpectedEvents++;
        if (peer != null) {
            peer.fail("unexpected " + event);
        }
    }

    /** Prepares to sleep after a poll that did nothing, and returns the most nanoseconds that it may last. */
    public long arm() {
        for (ReliablePortal rportal : reliablePortals) {
            if (rportal.hasWork()) {
                return 0;
            }
        }
        long limitNs = network.arm();
        // Nothing announces room in the interface's command queue.
        return !waiting.isEmpty() && credits >= PUT_EVENTS ? Math.min(limitNs, 100_000) : limitNs;
    }

    /** Fails every peer if an event has been lost, since it may have been anybody's. */
    public void checkQueues() {
        boolean dropped = originQueue.hasDropped() || recoveryQueue.hasDropped();
        for (ReliablePortal rportal : reliablePortals) {
            dropped |= rportal.hasDropped();
        }
        for (int i = 0; dropped && i < peers.size(); i++) {
            peers.get(i).fail("PtlEQGet returned " + ReturnCode.EQ_DROPPED);
        }
    }

    /**
     * Keeps a peer that is stopped, by a debugger for one, from stalling the others. It could hold up a pause, or keep
     * all the credits. After the limit it is failed, and gets a new connection when it runs again.
     */
    public void endStalls(long nowNs, long limitNs) {
        // A long gap means that this process was the one stopped.
        long elapsedNs = Math.clamp(nowNs - checkedNs, 0, limitNs / 4);
        checkedNs = nowNs;
        boolean starved = credits < PUT_EVENTS && waiting.stream().anyMatch(SendQueue::waitsForOthers);
        if (creditStall.exceeds(starved, refunds, elapsedNs, limitNs)) {
            for (PortalsPeer peer : List.copyOf(peers)) {
                if (peer.holdsCredits()) {
                    peer.fail("the peer has kept portals4's credits from others for " + limitNs / 1_000_000 + " ms");
                }
            }
        }
        for (ReliablePortal rportal : reliablePortals) {
            // While this side lacks the credits to send PAUSE, the silence is not the peers' fault.
            rportal.endStall(starved ? 0 : elapsedNs, limitNs);
        }
    }

    /** Reports the counters. */
    public void counters(ObjLongConsumer<String> sink) {
        sink.accept("portals.disabled", disabled);
        sink.accept(
                "portals.paused",
                Arrays.stream(reliablePortals).filter(ReliablePortal::isPaused).count());
        sink.accept("retransmissions", retransmissions);
        sink.accept("events.unexpected", unexpectedEvents);
    }

    List<PortalsPeer> peers() {
        return peers;
    }

    /** Hands an operation to the interface, and tells whether it went. */
    boolean start(SendQueue sendQueue, QueuedOperation op) {
        PortalsPeer peer = sendQueue.peer;
        if (sendQueue == peer.recovery) {
            peer.addressSignal(op);
        }
        int events = op.isGet ? 1 : PUT_EVENTS;
        ReturnCode code = credits < events
                ? ReturnCode.NO_SPACE
                : op.isGet ? memory.get(peer.target(), op) : memory.put(peer.target(), op);
        if (code == ReturnCode.OK) {
            if (op.state() == QueuedOperation.IssueState.NACKED) {
                retransmissions++;
            }
            credits -= events;
            peer.charge(events);
            op.eventsDue = events;
            op.rejected = false;
            op.enter(QueuedOperation.IssueState.ISSUED);
            return true;
        }
        if (code == ReturnCode.NO_SPACE) {
            await(sendQueue);
        } else {
            peer.fail((op.isGet ? "PtlGet" : "PtlPut") + " returned " + code);
        }
        return false;
    }

    /** Gives a send queue a turn in the next {@link #advance}. */
    void await(SendQueue sendQueue) {
        if (!sendQueue.waiting) {
            sendQueue.waiting = true;
            waiting.addLast(sendQueue);
        }
    }

    void refund(int events) {
        credits += events;
        refunds++;
    }
}
