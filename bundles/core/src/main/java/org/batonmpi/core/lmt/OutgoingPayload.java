package org.batonmpi.core.lmt;

import org.batonmpi.core.path.Path;
import org.batonmpi.core.progress.Pending;
import org.batonmpi.core.util.Node;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.jspecify.annotations.Nullable;

/** The bytes of a send, and the piece of them that the receiver has last asked for. */
public abstract class OutgoingPayload extends Pending {
    private Data data = Data.EMPTY;
    private long offset;
    private long length;
    private long id;

    private @Nullable Node<OutgoingPayload> pieceNode;

    /** The path that the piece was asked for on, until the piece needs nothing more. */
    @Nullable
    Path path;

    int mode;
    boolean handedOver;
    long piecePosition;
    long pieceEnd;
    long transfer;
    long cookie;

    @Nullable
    RemoteBuffer target;

    /** Says where the bytes are. They are not yet part of the stream. */
    public final void setBytes(Data source, long sourceOffset, long count) {
        data = source;
        offset = sourceOffset;
        length = count;
        id = -1;
    }

    public final void setId(long number) {
        id = number;
    }

    public final Data data() {
        return data;
    }

    public final long offset() {
        return offset;
    }

    public final long length() {
        return length;
    }

    /** Returns the message's number in the stream, or -1 while none of it is there. */
    public final long id() {
        return id;
    }

    Node<OutgoingPayload> pieceNode() {
        if (pieceNode == null) {
            pieceNode = new Node<>(this);
        }
        return pieceNode;
    }

    /** Learns that the bytes can no longer be read. It must call {@link RendezvousSender#stop}. */
    protected abstract void onUnreadable(DataException cause);
}
