package org.batonmpi.provider.software.fabric;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.batonmpi.link.Link;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/**
 * A channel on a link. A message is a packet of the link as it stands, so it costs nothing extra. The fabric's own
 * frames are told apart by their header word, which is 64 random bits agreed for the channel.
 *
 * <pre>
 * header   envelope   payload
 * escape   the tag    the length, 8 bytes      begins a tagged payload
 * escape   -1         its next bytes           continues it; messages may come between
 * </pre>
 */
final class SoftwareChannel implements FabricChannel, Receiver {
    private static final long FRAGMENT = -1;
    private static final int FRAGMENTS_PER_POLL = 16;
    private static final ValueLayout.OfLong LENGTH = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final SoftwareFabric fabric;
    private final Link link;
    private final long escape;
    private final PayloadMatcher matcher = new PayloadMatcher();
    private final MemorySegment announcement = MemorySegment.ofArray(new byte[Long.BYTES]);
    private final Data announcementData = Data.of(announcement);
    private @Nullable ChannelListener listener;
    private boolean scheduled;

    // The one payload that is being sent.
    private @Nullable Data outgoing;
    private long outgoingOffset;
    private long outgoingLength;
    private long outgoingContext;
    private long pushed;
    private boolean refused;

    SoftwareChannel(SoftwareFabric fabric, Link link, long escape) {
        this.fabric = fabric;
        this.link = link;
        this.escape = escape;
    }

    @Override
    public String provider() {
        return SoftwareFabricProvider.DESCRIPTION + link.provider();
    }

    @Override
    public int maxPayload() {
        return link.maxPayload();
    }

    @Override
    public long maxTaggedBytes() {
        return 1 << 30;
    }

    @Override
    public boolean needsNativeMemory() {
        return false;
    }

    @Override
    public void start(ChannelListener listener) {
        this.listener = listener;
        link.start(this);
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        return link.trySend(header, envelope, data, offset, length, more);
    }

    @Override
    public boolean trySendTagged(long tag, Data data, long offset, long length, long context) {
        announcement.set(LENGTH, 0, length);
        if (outgoing != null || !link.trySend(escape, tag, announcementData, 0, Long.BYTES, length > 0)) {
            return false;
        }
        outgoing = data;
        outgoingOffset = offset;
        outgoingLength = length;
        outgoingContext = context;
        pushed = 0;
        refused = false;
        schedule();
        return true;
    }

    @Override
    public boolean tryReceiveTagged(long tag, long ignoreBits, Data data, long offset, long length, long context) {
        matcher.post(tag, ignoreBits, data, offset, length, context);
        schedule();
        return true;
    }

    private void schedule() {
        if (!scheduled && (outgoing != null || matcher.hasCompletions())) {
            scheduled = true;
            fabric.schedule(this);
        }
    }

    /** Tells whether a poll would do something, even with nothing new from the peer. */
    boolean hasWork() {
        return matcher.hasCompletions() || (outgoing != null && !refused);
    }

    /** Pushes some of the outgoing payload and reports completions. Returns how much was done. */
    int work() {
        scheduled = false;
        if (listener == null) {
            return 0;
        }
        int work = matcher.report(listener);
        if (outgoing != null) {
            work += push(outgoing);
            if (pushed == outgoingLength) {
                outgoing = null;
                listener.onCompletion(outgoingContext, CompletionStatus.OK, pushed);
                work++;
            }
        }
        schedule();
        return work;
    }

    private int push(Data data) {
        int count = 0;
        refused = false;
        while (count < FRAGMENTS_PER_POLL && pushed < outgoingLength && !refused) {
            int bytes = (int) Math.min(link.maxPayload(), outgoingLength - pushed);
            refused = !link.trySend(escape, FRAGMENT, data, outgoingOffset + pushed, bytes, false);
            if (!refused) {
                pushed += bytes;
                count++;
            }
        }
        return count;
    }

    @Override
    public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
        if (header != escape) {
            MatchedQueue lent = fabric.lent;
            if (lent != null && listener != null && lent.tryLand(listener, header, envelope, payload, offset, length)) {
                return !lent.isEmpty();
            }
            return listener == null || listener.onMessage(header, envelope, payload, offset, length);
        }
        if (envelope == FRAGMENT) {
            matcher.append(payload, offset, length);
        } else {
            matcher.begin(envelope, payload.get(LENGTH, offset));
        }
        schedule();
        return true;
    }

    @Override
    public void onPayload(long transfer) {
        throw new IllegalStateException("the software fabric starts no transfer of the link's");
    }

    @Override
    public void onBroken(String reason) {
        ChannelListener last = listener;
        listener = null;
        if (last != null) {
            matcher.report(last);
            last.onBroken(reason);
        }
    }

    @Override
    public boolean isFlushed() {
        return link.isFlushed();
    }

    @Override
    public @Nullable Retention retention() {
        Retention frames = link.retention();
        if (frames == null) {
            return null;
        }
        return new Retention() {
            @Override
            public void recover(PacketSink sink) {
                frames.recover((header, envelope, payload, offset, length) ->
                        header == escape || sink.onPacket(header, envelope, payload, offset, length));
            }
        };
    }

    @Override
    public @Nullable Offload offload() {
        return fabric.lent;
    }

    @Override
    public void close() {
        listener = null;
        outgoing = null;
        link.close();
    }
}
