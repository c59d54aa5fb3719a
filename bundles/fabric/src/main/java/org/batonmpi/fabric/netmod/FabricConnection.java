package org.batonmpi.fabric.netmod;

import java.lang.foreign.MemorySegment;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * A connection on one channel, whose large payloads are tagged. The receiver posts first, and its cookie is the tag
 * that stands for the transfer, so a payload is never unexpected.
 */
public abstract class FabricConnection implements Connection, Lmt, ChannelListener {
    /** What carries it. */
    protected final FabricChannel channel;

    /** Its transfers. */
    protected final TaggedTransferPool requests = new TaggedTransferPool();

    /** The core's end, from the start until the connection breaks or closes. */
    protected @Nullable Receiver receiver;

    /** Wraps a connected channel. */
    protected FabricConnection(FabricChannel channel) {
        this.channel = channel;
    }

    /** Gives a request to the channel, now or when there is room. */
    protected abstract void submit(TaggedTransfer request);

    @Override
    public final String provider() {
        return channel.provider();
    }

    @Override
    public final int maxPayload() {
        return channel.maxPayload();
    }

    @Override
    public void start(Receiver receiver) {
        this.receiver = receiver;
        channel.start(this);
    }

    @Override
    public final @Nullable Lmt lmt() {
        return channel.maxTaggedBytes() > 0 ? this : null;
    }

    @Override
    public final boolean needsNativeMemory() {
        return channel.needsNativeMemory();
    }

    @Override
    public final long receive(long transfer, Data data, long offset, long length) {
        TaggedTransfer request = requests.take().receive(transfer, data, offset, length);
        submit(request);
        return request.handle();
    }

    @Override
    public final long send(long transfer, long cookie, Data data, long offset, long length) {
        submit(requests.take().send(transfer, cookie, data, offset, length));
        return NO_COOKIE;
    }

    @Override
    public final void release(long transfer) {
        // A send is forgotten when the channel completes it.
    }

    @Override
    public final boolean onMessage(long header, long envelope, MemorySegment payload, long offset, int length) {
        return receiver == null || receiver.onPacket(header, envelope, payload, offset, length);
    }

    @Override
    public final @Nullable Offload offload() {
        return channel.offload();
    }

    @Override
    public final void onMatched(int loan, long header, long envelope, int length) {
        if (receiver != null) {
            receiver.onMatched(loan, header, envelope, length);
        }
    }

    /** Goes on after a piece has been moved: with the next, or by telling the core of a whole payload. */
    protected final void advance(TaggedTransfer request) {
        if (!request.isDone()) {
            submit(request);
            return;
        }
        if (request.receives() && receiver != null) {
            receiver.onPayload(request.transfer());
        }
        requests.give(request);
    }

    /** Tells the core, once, that the connection has broken. */
    protected final void breakOff(String reason) {
        Receiver last = receiver;
        receiver = null;
        if (last != null) {
            last.onBroken(reason);
        }
    }
}
