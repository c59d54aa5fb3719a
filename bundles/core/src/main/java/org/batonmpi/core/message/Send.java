package org.batonmpi.core.message;

import org.batonmpi.core.lmt.OutgoingPayload;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.util.Node;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.Snapshot;

/** A send that could not end within its call. Pooled. */
public final class Send extends OutgoingPayload {
    /** In its outbox's queue, and later among the sends that await an ACK. */
    final Node<Send> node = new Node<>(this);

    Outbox outbox;
    long envelope;
    long label;
    boolean synchronous;

    /** The bytes that have gone eagerly. */
    long sent;

    boolean awaitsAck;
    boolean awaitsCancel;

    Send(Outbox outbox) {
        this.outbox = outbox;
    }

    public PeerState destination() {
        return outbox.peer();
    }

    /** Asks the receiver to drop the message unless it has been matched. The send then ends, cancelled or not. */
    public void cancel() {
        outbox.cancel(this);
    }

    /** Asks a receiver in {@code Finalize} whether anything will take the message. If not, the send fails. */
    public void failIfStranded() {
        outbox.askToCancel(this, Packet.CANCEL_STRANDED);
    }

    /** Describes it for people. */
    public Snapshot.Entry describe() {
        return new Snapshot.Entry(
                synchronous ? "synchronous send" : "send",
                destination().id(),
                Envelope.context(envelope),
                Packet.source(label),
                Envelope.tag(envelope),
                length());
    }

    @Override
    protected void onUnreadable(DataException cause) {
        outbox.abort(this, cause);
    }
}
