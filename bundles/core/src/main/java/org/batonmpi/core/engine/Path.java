package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.batonmpi.core.match.KeyIndex;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** One connection of a VC, and how far it is in its life. {@link Cutover} moves it on. */
final class Path implements Receiver {
    private final Engine engine;
    private final PacketHandlers handlers;
    final Vc vc;
    final Transport transport;
    final Attempt attempt;
    final Connection connection;
    final boolean sameHost;
    final int maxPayload;
    /** Whether a break can lose packets, so that the stream must keep copies. */
    final boolean lossy;

    final boolean sharesMemory;
    final @Nullable Lmt lmt;
    final @Nullable Offload offload;

    /** The packets of this path that have not been sent yet. */
    final PacketLog control = new PacketLog();
    /** The pieces that the netmod is moving to this side, by transfer id. */
    final KeyIndex<Transfer> moving = new KeyIndex<>();

    /** The calls of the netmod's LMT that wait for its poll to return: a cookie, or none, and a transfer id. */
    private final PacketLog calls = new PacketLog();

    long transferIds;
    /** The pieces on their way to this side outside the stream. The marker waits for them. */
    int pinned;

    /** Zero until the leader has committed it. */
    int epoch;

    boolean here;
    boolean proposed;
    boolean readySent;
    /** The position in the peer's READY, or -1. */
    long peerPosition = -1;

    boolean opened;
    boolean draining;
    boolean markerSent;
    boolean markerReceived;
    boolean closed;
    /** Whether its packets are ignored, because it has closed or has broken the protocol. */
    boolean deaf;

    @Nullable
    String broken;

    private @Nullable MemorySegment payloads;
    private @Nullable ByteBuffer payloadWords;

    boolean heard;
    long silentNs;
    long sinceBeatNs;

    /** The engine's poll count at the last nonblocking send, and how many such sends had the same. */
    int burstPoll;

    int burst;

    Path(Engine engine, Attempt attempt, Transport transport, Connection connection, boolean sameHost) {
        this.engine = engine;
        this.handlers = engine.handlers;
        this.vc = attempt.vc;
        this.transport = transport;
        this.attempt = attempt;
        this.connection = connection;
        this.sameHost = sameHost;
        maxPayload = connection.maxPayload();
        lossy = connection.retention() == null;
        sharesMemory = connection.sharesMemory();
        lmt = connection.lmt();
        offload = connection.offload();
    }

    @Override
    public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
        return handlers.onPacket(this, header, envelope, payload, offset, length);
    }

    @Override
    public void onMatched(int loan, long header, long envelope, int length) {
        handlers.onMatched(this, loan, header, envelope, length);
    }

    @Override
    public void onPayload(long transfer) {
        heard = true;
        if (broken == null && !closed) {
            engine.transfers.onPayload(this, transfer);
        }
    }

    @Override
    public void onBroken(String reason) {
        if (broken == null && !closed) {
            broken = reason;
            vc.clear = null;
            vc.unsettle();
        }
    }

    /** Returns a view of the segment that payloads come in, if it is the one that the first came in. */
    @SuppressWarnings("MemorySegmentReferenceEquality") // An equal segment may have other bounds or another scope.
    @Nullable
    ByteBuffer wordsOf(MemorySegment payload) {
        if (payloads == null) {
            payloads = payload;
            boolean fits = payload.isNative() && payload.byteSize() < 1 << 30;
            payloadWords = fits ? payload.asByteBuffer().order(ByteOrder.nativeOrder()) : null;
        }
        return payloads == payload ? payloadWords : null;
    }

    /** Breaks the path because its netmod threw. */
    void onThrown(Throwable thrown) {
        onBroken("the netmod threw " + thrown);
    }

    /** See {@link Connection#trySend}. */
    boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        try {
            return broken == null && connection.trySend(header, envelope, data, offset, length, more);
        } catch (DataException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            onThrown(e);
            return false;
        }
    }

    /** Queues a packet of this path. */
    void tell(int type, int argument, long envelope, Words payload) {
        control.add(Packet.header(type, 0, argument), envelope, payload.data(), 0, payload.bytes());
        vc.attend();
    }

    void tell(int type, int argument, long envelope) {
        tell(type, argument, envelope, engine.outgoing.clear());
    }

    /** Queues a call of {@link Lmt#fetch}. */
    void fetch(long transfer, long cookie) {
        Packet.require(moving.first(transfer, 0) != null, "COOKIE names no transfer");
        calls.add(cookie, transfer, Data.EMPTY, 0, 0);
        vc.attend();
    }

    /** Queues a call of {@link Lmt#release}. */
    void release(long transfer) {
        calls.add(Lmt.NO_COOKIE, transfer, Data.EMPTY, 0, 0);
        vc.attend();
    }

    private void makeCalls(Lmt capability) {
        try {
            for (; !calls.isEmpty() && broken == null; calls.removeFirst()) {
                if (calls.header(0) == Lmt.NO_COOKIE) {
                    capability.release(calls.envelope(0));
                } else {
                    capability.fetch(calls.envelope(0), calls.header(0));
                }
            }
        } catch (RuntimeException | LinkageError e) {
            onThrown(e);
        }
    }

    /** Makes the queued calls and sends the queued packets of this path, and tells whether all have gone. */
    boolean flush() {
        if (lmt != null) {
            makeCalls(lmt);
        }
        while (!control.isEmpty()) {
            long header = control.header(0);
            // A STATUS can share a system call with the program's next message.
            boolean more = Packet.type(header) == Packet.STATUS && control.size(0) == control.end();
            if (!trySend(header, control.envelope(0), control.data(), control.payload(0), control.length(0), more)) {
                return false;
            }
            engine.held |= more && !sharesMemory;
            control.removeFirst();
        }
        return true;
    }

    /** Returns the size of the pieces of a payload. Through a ring, small pieces let both sides copy at once. */
    int pieceBytes(long length) {
        return sharesMemory ? (int) Math.min(maxPayload, Math.max(4096, length / 8 & -64)) : maxPayload;
    }
}
