package org.batonmpi.core.message;

import org.batonmpi.core.match.Posted;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Snapshot;
import org.jspecify.annotations.Nullable;

/** A receive or a probe. Pooled. */
public final class Receive extends Posted<Receive> {
    /** What it does with the message that it matches. */
    public enum Kind {
        RECEIVE,
        /** Describes it, and leaves it queued. */
        PROBE,
        /** Takes it out of matching, for a later receive. */
        CLAIM
    }

    Kind kind = Kind.RECEIVE;

    @Nullable
    PeerState from;

    Data data = Data.EMPTY;
    long offset;
    long capacity;

    Receive() {}

    public Kind kind() {
        return kind;
    }

    /** Returns the peer that its source stands for; null for any source. */
    public @Nullable PeerState from() {
        return from;
    }

    public int context() {
        return Envelope.context(envelope());
    }

    public int tag() {
        return Envelope.tag(envelope());
    }

    public Data data() {
        return data;
    }

    public long offset() {
        return offset;
    }

    public long capacity() {
        return capacity;
    }

    /** Describes it for people. */
    public Snapshot.Entry describe() {
        String name = kind == Kind.RECEIVE ? "receive" : "probe";
        return new Snapshot.Entry(
                name, from == null ? null : from.id(), context(), source(), tag(), Math.max(0, capacity));
    }

    void setResult(long header, long messageEnvelope, long length) {
        Operations.setResult(
                operation(), Packet.source(header), Envelope.tag(messageEnvelope), Packet.signature(header), length);
    }
}
