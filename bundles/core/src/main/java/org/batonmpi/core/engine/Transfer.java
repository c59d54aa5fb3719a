package org.batonmpi.core.engine;

import org.batonmpi.core.match.Node;
import org.jspecify.annotations.Nullable;

/** The receiver's side of a rendezvous. The payload moves in pieces, each by the best means of the path of the day. */
final class Transfer {
    enum Stage {
        /** Nobody wants the payload yet. */
        ANNOUNCED,
        /** The next piece has not been asked for. */
        UNASKED,
        /** It comes in DATA packets. */
        PACKETS,
        /** This side copies it out of the sender's memory. */
        PULLING,
        /** Both sides copy half of the piece. */
        SPLIT,
        /** The netmod moves the piece. */
        NETMOD
    }

    /** In the queue of fetchable messages while announced, then in the VC's transfers. */
    final Node<Transfer> node = new Node<>(this);

    final Node<Transfer> netmodNode = new Node<>(this);
    final RemoteBuffer origin = new RemoteBuffer();
    Message message;
    int flags;
    Stage stage = Stage.ANNOUNCED;

    /** The path that holds its marker back for the piece. */
    @Nullable
    Path pinned;

    long pieceEnd;
    /** What remains of this side's half. */
    long copyFrom;

    long copyTo;
    boolean receiverDone;
    boolean senderDone;
    /** Whether the sender could not map this side's buffer. */
    boolean senderDenied;

    Transfer(Message message) {
        this.message = message;
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
