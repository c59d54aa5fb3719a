package org.batonmpi.fabric.netmod;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/**
 * A connection on one channel. Packets are the channel's messages, and one that the channel refuses waits in the core.
 * Large payloads are tagged: the receiver posts first, and its cookie is the tag that stands for the transfer, so a
 * payload is never unexpected.
 */
final class FabricConnection implements Connection, Lmt, ChannelListener {
    private final FabricEndpoint endpoint;
    private final FabricChannel channel;
    private final TaggedTransferPool transfers = new TaggedTransferPool();

    /** The transfers that the channel has refused. {@link Lmt} has no way to refuse, so they wait here. */
    private final ArrayDeque<TaggedTransfer> backPressure = new ArrayDeque<>();

    /** The core's end, from the start until the connection breaks or closes. */
    private @Nullable Receiver receiver;

    private boolean closed;

    FabricConnection(FabricEndpoint endpoint, FabricChannel channel) {
        this.endpoint = endpoint;
        this.channel = channel;
    }

    @Override
    public String provider() {
        return channel.provider();
    }

    @Override
    public int maxPayload() {
        return channel.maxPayload();
    }

    @Override
    public void start(Receiver receiver) {
        this.receiver = receiver;
        channel.start(this);
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        return channel.trySend(header, envelope, data, offset, length, more);
    }

    @Override
    public boolean isFlushed() {
        return channel.isFlushed();
    }

    @Override
    public @Nullable Retention retention() {
        return channel.retention();
    }

    @Override
    public long thresholdBytes() {
        return endpoint.thresholdBytes;
    }

    @Override
    public @Nullable Lmt lmt() {
        return channel.maxTaggedBytes() > 0 ? this : null;
    }

    @Override
    public boolean needsNativeMemory() {
        return channel.needsNativeMemory();
    }

    @Override
    public long receive(long transfer, Data data, long offset, long length) {
        TaggedTransfer tagged = transfers.take().receive(transfer, data, offset, length);
        submit(tagged);
        return tagged.handle();
    }

    @Override
    public long send(long transfer, long cookie, Data data, long offset, long length) {
        submit(transfers.take().send(transfer, cookie, data, offset, length));
        return NO_COOKIE;
    }

    @Override
    public void release(long transfer) {
        // A send is forgotten when the channel completes it.
    }

    @Override
    public boolean onMessage(long header, long envelope, MemorySegment payload, long offset, int length) {
        return receiver == null || receiver.onPacket(header, envelope, payload, offset, length);
    }

    @Override
    public @Nullable Offload offload() {
        return channel.offload();
    }

    @Override
    public void onMatched(int loan, long header, long envelope, int length) {
        if (receiver != null) {
            receiver.onMatched(loan, header, envelope, length);
        }
    }

    private void submit(TaggedTransfer tagged) {
        // Only sends wait their turn: a receive held up behind one could be what the peer's own send needs.
        if ((backPressure.isEmpty() || tagged.receives()) && tagged.tryPost(channel)) {
            return;
        }
        if (backPressure.isEmpty()) {
            endpoint.retryLater(this);
        }
        if (tagged.receives()) {
            backPressure.addFirst(tagged);
        } else {
            backPressure.addLast(tagged);
        }
        endpoint.payloadsQueued++;
    }

    /** Posts the refused transfers, as far as the channel takes them, and returns how many it took. */
    int retry() {
        int posted = 0;
        while (!backPressure.isEmpty() && backPressure.getFirst().tryPost(channel)) {
            backPressure.removeFirst();
            posted++;
        }
        if (!backPressure.isEmpty()) {
            endpoint.retryLater(this);
        }
        return posted;
    }

    @Override
    public void onCompletion(long context, CompletionStatus status, long length) {
        TaggedTransfer tagged = transfers.find(context);
        if (tagged == null) {
            return;
        }
        CompletionStatus outcome = tagged.complete(status, length);
        if (outcome != CompletionStatus.OK) {
            onBroken("transfer " + tagged.transfer() + " ended as " + outcome);
        } else if (!tagged.isDone()) {
            submit(tagged);
        } else {
            if (tagged.receives() && receiver != null) {
                endpoint.payloadsReceived++;
                receiver.onPayload(tagged.transfer());
            }
            transfers.give(tagged);
        }
    }

    @Override
    public void onBroken(String reason) {
        Receiver last = receiver;
        receiver = null;
        if (last != null) {
            last.onBroken(reason);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            receiver = null;
            backPressure.clear();
            channel.close();
            endpoint.onClosed(this, channel);
        }
    }
}
