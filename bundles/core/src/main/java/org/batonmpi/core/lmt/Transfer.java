package org.batonmpi.core.lmt;

import org.batonmpi.core.path.Path;
import org.batonmpi.core.util.Node;
import org.jspecify.annotations.Nullable;

/** The receiver's record of a payload that it has begun to fetch. The payload moves in pieces. Pooled. */
final class Transfer {
    enum Stage {
        /** The next piece has not been asked for. */
        UNASKED,
        /** It comes in DATA packets. */
        PACKETS,
        /** This side copies it out of the sender's memory. */
        PULLING,
        /** Both sides copy half of the piece, and this side is still at it. */
        SPLIT,
        /** This side has copied its half. */
        AWAITING_HALF,
        /** The netmod moves the piece. */
        NETMOD,
        /** Between two pieces, and in no queue. */
        IDLE
    }

    final Node<Transfer> idNode = new Node<>(this);

    /** In the queue or the index of its stage. */
    final Node<Transfer> stageNode = new Node<>(this);

    IncomingPayload payload;
    Stage stage = Stage.IDLE;

    /** The path that holds its marker back for the piece. */
    @Nullable
    Path pinned;

    long pieceEnd;

    /** What remains of this side's half. */
    long copyFrom;

    long copyTo;
    boolean senderDone;

    /** Whether the sender could not map this side's buffer. */
    boolean senderDenied;

    Transfer(IncomingPayload payload) {
        this.payload = payload;
    }
}
