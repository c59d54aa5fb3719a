package org.batonmpi.fabric.netmod;

import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;

/** The sending or receiving of one payload, in as many pieces as its channel's limit makes. */
final class TaggedTransfer {
    static final int INDEX_BITS = 22;

    final int index;
    int generation;
    boolean live;

    private boolean receives;
    private long transfer;
    private long tag;
    private Data data = Data.EMPTY;
    private long offset;
    private long remaining;
    private long piece;

    TaggedTransfer(int index) {
        this.index = index;
    }

    /** Returns a name for this use of the object, which fits a tag. */
    long handle() {
        return ((long) generation << INDEX_BITS | index) & ((1L << FabricChannel.TAG_BITS) - 1);
    }

    /** Makes it a receive, whose tag is its handle. */
    TaggedTransfer receive(long transfer, Data data, long offset, long length) {
        send(transfer, handle(), data, offset, length);
        receives = true;
        return this;
    }

    /** Makes it a send, under the tag that the receiver gave. */
    TaggedTransfer send(long transfer, long tag, Data data, long offset, long length) {
        this.transfer = transfer;
        this.tag = tag;
        this.data = data;
        this.offset = offset;
        remaining = length;
        receives = false;
        return this;
    }

    /** Tells whether it is a receive. */
    boolean receives() {
        return receives;
    }

    /** Returns the core's id of the transfer. */
    long transfer() {
        return transfer;
    }

    /** Offers the next piece to the channel, with the handle as its context. */
    boolean tryPost(FabricChannel channel) {
        piece = Math.min(remaining, channel.maxTaggedBytes());
        return receives
                ? channel.tryReceiveTagged(tag, 0, data, offset, piece, handle())
                : channel.trySendTagged(tag, data, offset, piece, handle());
    }

    /** Accounts for the end of the posted piece. A receive that got less than it asked for has failed. */
    CompletionStatus complete(CompletionStatus status, long length) {
        offset += piece;
        remaining -= piece;
        return status == CompletionStatus.OK && receives && length != piece ? CompletionStatus.FAILED : status;
    }

    /** Tells whether no piece is left to post. */
    boolean isDone() {
        return remaining == 0;
    }

    void clear() {
        data = Data.EMPTY;
    }
}
