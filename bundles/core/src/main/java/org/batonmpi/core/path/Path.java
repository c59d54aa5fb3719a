package org.batonmpi.core.path;

import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.util.Log;
import org.batonmpi.core.wire.ControlQueue;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.core.wire.Words;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/**
 * One connection of a netmod to one peer, and how far it has come in its life.
 *
 * <pre>
 * NEW -- ANSWERED -- PROPOSED -- COMMITTED -- OPEN -- DRAINING -- DRAINED
 *   HERE       PROPOSE     COMMIT      both READY           MARKER sent
 * </pre>
 *
 * A path skips the states that its side has no part in, and may break in any state.
 */
public final class Path {
    /** The life of a path, as this side sends on it. */
    public enum State {
        NEW,
        /** The other side has it too. */
        ANSWERED,
        /** The leader has been asked to take it. */
        PROPOSED,
        /** It has an epoch, and waits for older paths to end. */
        COMMITTED,
        /** It carries this side's stream. */
        OPEN,
        /** It is on its way out, but holds its marker back for the payloads that move beside it. */
        DRAINING,
        /** Its marker has been sent. */
        DRAINED
    }

    /** Whether the peer's stream may arrive on it. */
    private enum Inbound {
        NOT_YET,
        /** This side has sent READY. */
        FLOWING,
        /** The peer's marker has come. */
        ENDED
    }

    private enum Health {
        SOUND,
        /** It is still heard: its netmod counts whatever it hands over as delivered. */
        BROKEN,
        /** It is broken, and its packets are ignored. */
        MUTED,
        CLOSED
    }

    private static final int MIN_PIECE_BYTES = 16 << 10;

    private final PeerState peer;
    private final Transport transport;
    private final Connection connection;
    private final Poller poller;
    private final Words scratch;
    private final boolean sameHost;
    private final int maxPayload;
    private final boolean lossy;
    private final boolean sharesMemory;
    private final @Nullable Offload offload;
    private final @Nullable PathLmt lmt;
    private final ControlQueue control = new ControlQueue();
    private final Heartbeat heartbeat = new Heartbeat();

    private State state = State.NEW;
    private Inbound inbound = Inbound.NOT_YET;
    private Health health = Health.SOUND;
    private String breakReason = "";
    private int epoch;
    private long peerPosition = -1;
    private int pins;

    /**
     * Wraps a connection that has not been started.
     *
     * @param scratch where control packets are put together
     */
    public Path(
            PeerState peer,
            Transport transport,
            Connection connection,
            boolean sameHost,
            Poller poller,
            Words scratch) {
        this.peer = peer;
        this.transport = transport;
        this.connection = connection;
        this.sameHost = sameHost;
        this.poller = poller;
        this.scratch = scratch;
        maxPayload = connection.maxPayload();
        lossy = connection.retention() == null;
        sharesMemory = connection.sharesMemory();
        offload = connection.offload();
        Lmt capability = connection.lmt();
        lmt = capability == null ? null : new PathLmt(this, capability);
    }

    public PeerState peer() {
        return peer;
    }

    public Transport transport() {
        return transport;
    }

    public String provider() {
        return connection.provider();
    }

    public boolean isOnThisHost() {
        return sameHost;
    }

    public int maxPayload() {
        return maxPayload;
    }

    /** Returns the size of the pieces of a payload. Through a ring, several pieces let both sides copy at once. */
    public int pieceBytes(long length) {
        return sharesMemory ? (int) Math.min(maxPayload, Math.max(MIN_PIECE_BYTES, length / 2 & -64)) : maxPayload;
    }

    /** Tells whether a break can lose packets, so that the stream must keep copies. */
    public boolean isLossy() {
        return lossy;
    }

    public boolean sharesMemory() {
        return sharesMemory;
    }

    public @Nullable Retention retention() {
        return connection.retention();
    }

    public @Nullable Offload offload() {
        return offload;
    }

    public @Nullable PathLmt lmt() {
        return lmt;
    }

    public Heartbeat heartbeat() {
        return heartbeat;
    }

    public State state() {
        return state;
    }

    /** Returns its number among the pair's paths; zero until the leader has committed it. */
    public int epoch() {
        return epoch;
    }

    /** Returns the position in the peer's READY, or -1. */
    public long peerPosition() {
        return peerPosition;
    }

    /** Tells whether it is on its way out. */
    public boolean isLeaving() {
        return state == State.DRAINING || state == State.DRAINED;
    }

    public boolean acceptsStream() {
        return inbound == Inbound.FLOWING;
    }

    public boolean hasPeersMarker() {
        return inbound == Inbound.ENDED;
    }

    /** Tells whether both markers have been sent. */
    public boolean isSpent() {
        return state == State.DRAINED && inbound == Inbound.ENDED;
    }

    public boolean isBroken() {
        return health != Health.SOUND;
    }

    /** Tells whether its packets are to be ignored. */
    public boolean isMuted() {
        return health == Health.MUTED || health == Health.CLOSED;
    }

    public boolean isClosed() {
        return health == Health.CLOSED;
    }

    public String breakReason() {
        return breakReason;
    }

    /** Begins delivery, and the polling of its netmod. */
    public void start(Endpoint endpoint, Receiver receiver) {
        transport.add(this, endpoint);
        peer.scheduleRoute();
        try {
            connection.start(receiver);
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            onThrown(e);
        }
    }

    public void onHere() {
        Packet.require(state == State.NEW, "HERE is out of place");
        state = State.ANSWERED;
    }

    public void onProposed() {
        Packet.require(peer.isLedFromHere() && epoch == 0 && state != State.PROPOSED, "PROPOSE is out of place");
        state = State.PROPOSED;
        peer.scheduleRoute();
    }

    public void onCommitted(int number) {
        Packet.require(epoch == 0 && number > 0, "COMMIT is out of place");
        epoch = number;
        state = State.COMMITTED;
        peer.scheduleRoute();
    }

    /** Sends READY, unless it has been sent, and accepts the peer's stream from then on. */
    public void sendReady(int fencedEpoch, long position) {
        if (inbound == Inbound.NOT_YET) {
            inbound = Inbound.FLOWING;
            send(Packet.READY, fencedEpoch, position);
        }
    }

    public void onReady(long position) {
        Packet.require(epoch != 0 && peerPosition < 0 && position >= 0, "READY is out of place");
        peerPosition = position;
        peer.scheduleRoute();
    }

    public void open() {
        state = State.OPEN;
    }

    /** Takes a committed path on its way out, and tells whether this call has sent its marker. */
    public boolean drain() {
        if (state == State.DRAINED) {
            return false;
        }
        state = pins == 0 ? State.DRAINED : State.DRAINING;
        if (pins == 0) {
            send(Packet.MARKER, 0, 0);
        }
        return pins == 0;
    }

    public void onMarker() {
        Packet.require(epoch != 0 && inbound != Inbound.ENDED, "MARKER is out of place");
        inbound = Inbound.ENDED;
        peer.scheduleRoute();
    }

    /** Holds the marker back for a piece of a payload that is on its way here outside the stream. */
    public void pin() {
        pins++;
    }

    public void unpin() {
        if (--pins == 0 && state == State.DRAINING) {
            peer.scheduleRoute();
        }
    }

    public boolean isPinned() {
        return pins != 0;
    }

    /** Marks it to be closed, as soon as netmods may be called. */
    public void onBroken(String reason) {
        if (health == Health.SOUND) {
            health = Health.BROKEN;
            breakReason = reason;
            peer.scheduleRoute();
        }
    }

    /** Breaks it because its netmod threw. */
    private void onThrown(Throwable thrown) {
        onBroken(transport.describe(thrown));
    }

    /**
     * Does the same for a call in which the netmod may send. An error can leave its record of sent packets half changed, so
     * if the stream would be replayed from that record, the error goes on up and fails the engine.
     */
    void onThrownWhileSending(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError error && !lossy) {
            throw error;
        }
        onThrown(thrown);
    }

    /** Breaks it, and ignores whatever else it delivers. */
    public void mute(String reason) {
        onBroken(reason);
        health = health == Health.CLOSED ? health : Health.MUTED;
    }

    /** Fences and releases the connection. */
    public void close() {
        health = Health.CLOSED;
        try {
            connection.close();
        } catch (RuntimeException | LinkageError e) {
            Log.error("netmod " + transport.name() + " failed to close a connection", e);
        } finally {
            transport.remove(this);
        }
    }

    /** See {@link Connection#trySend}. */
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        try {
            return health == Health.SOUND && connection.trySend(header, envelope, data, offset, length, more);
        } catch (DataException e) {
            throw e;
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            onThrownWhileSending(e);
            return false;
        }
    }

    /** Queues a packet that belongs to this path, and not to the stream. */
    @DontInline
    public void send(int type, int argument, long envelope) {
        control.add(Packet.header(type, argument), envelope);
        peer.schedule();
    }

    /** The same, with a payload that has been put together in {@link #newPayload}. */
    @DontInline
    public void send(int type, int argument, long envelope, Words payload) {
        control.add(Packet.header(type, argument), envelope, payload);
        peer.schedule();
    }

    /** Returns an empty payload, which is valid until any path next flushes or asks for one. */
    public Words newPayload() {
        return scratch.clear();
    }

    /** Tells whether packets of this path wait to be sent. */
    public boolean hasQueued() {
        return !control.isEmpty();
    }

    /** Sends what is queued, retires once both markers have passed, and tells whether nothing is left to do. */
    @DontInline
    public boolean flush() {
        if (lmt != null) {
            lmt.flush();
        }
        while (!control.isEmpty()) {
            // A STATUS that asks for nothing can share a system call with the program's next message.
            boolean more = control.header() == Packet.STATUS && control.isLast();
            Words payload = control.payload(scratch);
            if (!trySend(control.header(), control.envelope(), payload.data(), 0, payload.bytes(), more)) {
                return false;
            }
            if (more && !sharesMemory) {
                poller.onPacketHeld();
            }
            control.removeFirst();
        }
        return !isSpent() || isBroken() || retire();
    }

    private boolean retire() {
        try {
            if (!connection.isFlushed()) {
                return false;
            }
        } catch (RuntimeException | LinkageError e) {
            onThrown(e);
        }
        onBroken("it has retired");
        return true;
    }
}
