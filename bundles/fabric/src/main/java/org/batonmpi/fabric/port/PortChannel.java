package org.batonmpi.fabric.port;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.MatchBits;
import org.jspecify.annotations.Nullable;

/**
 * A channel on a port. What a library means by "sent" varies, so a channel is flushed only when the peer has
 * acknowledged it; the end of the socket can then be reported at once.
 */
final class PortChannel extends Resequencer implements FabricChannel {
    private static final int MAX_MESSAGES_PENDING = 16;

    final int number;
    final int firstSequence;

    /** The tagged operations that the library has. */
    int payloads;

    /** Why nothing more will be sent; null while the channel is whole. */
    @Nullable
    String failure;

    /** What the delivery of a message threw, until it becomes the {@link #failure}. */
    @Nullable
    Throwable deliveryFailure;

    private final ChannelMultiplexer multiplexer;
    private final NativePort port;
    private final boolean sameHost;
    private final @Nullable LentReceives lent;
    private final ArrayDeque<MemorySegment> backlog = new ArrayDeque<>();
    private @Nullable ChannelListener listener;
    private @Nullable Doorbell doorbell;
    private String provider;
    private long peer;
    private boolean hasPeer;
    private int peerNumber;
    private int sequence;
    private int messagesPending;
    private long maxTaggedBytes;
    private long sent;
    private long acknowledged = -1;
    private long acknowledgementOwed = -1;
    private boolean peerLends;

    /** No message may land until this many are acknowledged: the last of them began a message and could not land. */
    private long barrier;

    private boolean answered;
    private boolean probing;
    private long probedNs;
    private boolean sleepAnnounced;
    private boolean peerSleeps;
    private boolean closed;

    PortChannel(ChannelMultiplexer multiplexer, int number, boolean sameHost) {
        this(multiplexer, number, sameHost, ThreadLocalRandom.current().nextInt());
    }

    private PortChannel(ChannelMultiplexer multiplexer, int number, boolean sameHost, int firstSequence) {
        super(firstSequence);
        this.multiplexer = multiplexer;
        this.number = number;
        this.sameHost = sameHost;
        this.firstSequence = firstSequence;
        port = multiplexer.port;
        provider = port.description();
        lent = multiplexer.unexpected != null && number < MessageTags.CHANNELS
                ? new LentReceives(multiplexer, this)
                : null;
        maxTaggedBytes = port.maxTaggedBytes();
    }

    byte[] address() {
        return port.address();
    }

    void connectPeer(byte[] address, int peerNumber, int sequence, long peerMaxTaggedBytes, boolean peerLends) {
        this.peerLends = peerLends;
        maxTaggedBytes = port.movesPayloadsWith(address) ? Math.min(maxTaggedBytes, peerMaxTaggedBytes) : 0;
        this.peerNumber = peerNumber;
        this.sequence = sequence;
        try {
            if (failure == null) {
                peer = port.connect(address);
                hasPeer = true;
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    /** Takes a step of the first exchange, and tells whether a message has now gone each way. */
    boolean probeReach() {
        multiplexer.progress();
        checkDelivery();
        answer();
        return isFlushed() && answered && messagesPending == 0;
    }

    void attach(Doorbell bell) {
        doorbell = bell;
        if (hasPeer && !multiplexer.isClosed()) {
            port.confirm(peer);
            provider = port.describe(peer);
        }
    }

    /** Gives up a channel that could not be connected. The library's idea of the peer is now in doubt. */
    void abandon() {
        multiplexer.retire();
        close();
        disconnect();
    }

    boolean isTo(long handle) {
        return hasPeer && peer == handle;
    }

    @Override
    public String provider() {
        return provider;
    }

    @Override
    public int maxPayload() {
        return port.maxMessageBytes() - 64;
    }

    @Override
    public long maxTaggedBytes() {
        return maxTaggedBytes;
    }

    @Override
    public boolean needsNativeMemory() {
        return true;
    }

    @Override
    public void start(ChannelListener listener) {
        this.listener = listener;
        try {
            Objects.requireNonNull(doorbell).listen(multiplexer.fabric.host, multiplexer.fabric.selector, this);
        } catch (IOException e) {
            fail(e);
        }
        multiplexer.hasDeferredWork = true;
        multiplexer.fabric.host.wake();
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        boolean lands = peerLends
                && acknowledged >= barrier
                && length <= LentReceives.MAX_PAYLOAD
                && MatchBits.isWhole(header, length);
        if (!transmit(MessageLayout.DATA, header, envelope, data, offset, length, lands)) {
            return false;
        }
        sent++;
        if (peerLends && !lands && MatchBits.beginsMessage(header)) {
            barrier = sent;
            probe();
        }
        return true;
    }

    private boolean signal(int kind, long count) {
        return transmit(kind, count, 0, Data.EMPTY, 0, 0, false);
    }

    private boolean transmit(int kind, long header, long envelope, Data data, long offset, int length, boolean lands) {
        if (failure != null || messagesPending == MAX_MESSAGES_PENDING) {
            return false;
        }
        WorkRequest workRequest = multiplexer.peekIdle();
        MemorySegment buffer = multiplexer.bufferOf(workRequest);
        buffer.set(MessageLayout.INT, MessageLayout.ROUTE, peerNumber | kind << MessageLayout.KIND_SHIFT);
        buffer.set(MessageLayout.INT, MessageLayout.SEQUENCE, sequence);
        buffer.set(MessageLayout.LONG, MessageLayout.HEADER, header);
        buffer.set(MessageLayout.LONG, MessageLayout.ENVELOPE, envelope);
        if (length > 0) {
            data.copyTo(offset, buffer, MessageLayout.PAYLOAD, length);
        }
        try {
            int bytes = MessageLayout.PAYLOAD + length;
            NativePort.PostResult outcome = lands
                    ? port.sendTagged(
                            peer,
                            workRequest,
                            buffer.address(),
                            bytes,
                            MessageTags.ofMessage(peerNumber, header, envelope))
                    : port.send(peer, workRequest, bytes);
            if (outcome == NativePort.PostResult.REFUSED) {
                return false;
            }
            if (outcome == NativePort.PostResult.PENDING) {
                multiplexer.assign(this, null, 0);
                messagesPending++;
            }
        } catch (IOException e) {
            fail(e);
            return false;
        }
        sequence++;
        if (peerSleeps && kind != MessageLayout.SLEEP) {
            ring();
        }
        return true;
    }

    private void ring() {
        try {
            if (doorbell != null) {
                peerSleeps = false;
                doorbell.ring();
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    @Override
    public boolean trySendTagged(long tag, Data data, long offset, long length, long context) {
        return post(false, (long) peerNumber << TAG_BITS | tag, 0, data, offset, length, context);
    }

    @Override
    public boolean tryReceiveTagged(long tag, long ignoreBits, Data data, long offset, long length, long context) {
        return post(true, (long) number << TAG_BITS | tag, ignoreBits, data, offset, length, context);
    }

    static long addressOf(Data data, long offset, long length) {
        MemorySegment memory = data.segment();
        if (memory == null || !data.isStable()) {
            throw new IllegalArgumentException("a native library is given only memory that cannot be freed");
        }
        return memory.address() + Objects.checkFromIndexSize(offset, length, memory.byteSize());
    }

    private boolean post(boolean receives, long tag, long ignore, Data data, long offset, long length, long context) {
        long address = addressOf(data, offset, length);
        if (failure != null) {
            return false;
        }
        WorkRequest workRequest = multiplexer.peekIdle();
        try {
            multiplexer.register(workRequest, data, offset, length);
            NativePort.PostResult outcome = receives
                    ? port.receiveTagged(workRequest, address, length, tag, ignore)
                    : port.sendTagged(peer, workRequest, address, length, tag);
            if (outcome == NativePort.PostResult.REFUSED) {
                ChannelMultiplexer.unregister(workRequest);
                return false;
            }
            multiplexer.assign(this, data, context);
            workRequest.receives = receives;
            payloads++;
            if (outcome == NativePort.PostResult.DONE) {
                multiplexer.onCompletion(workRequest, CompletionStatus.OK, length);
            }
        } catch (IOException e) {
            ChannelMultiplexer.unregister(workRequest);
            fail(e);
            return false;
        }
        if (peerSleeps && !receives) {
            ring();
        }
        return true;
    }

    @Override
    public @Nullable LentReceives offload() {
        return lent;
    }

    /** Tells whether a message that a receive with this tag would accept may be waiting here for the listener. */
    boolean mayHold(long tag, long ignoreBits) {
        return MessageTags.acceptAny(tag, ignoreBits, number, backlog)
                || MessageTags.acceptAny(tag, ignoreBits, number, early());
    }

    @Override
    public boolean isFlushed() {
        if (acknowledged == sent) {
            return true;
        }
        probe();
        return false;
    }

    private void probe() {
        if (!probing && signal(MessageLayout.PROBE, sent)) {
            probing = true;
            probedNs = System.nanoTime();
        }
    }

    @Override
    void onNext(MemorySegment memory, long offset, int bytes) {
        int kind = MessageLayout.kind(memory, offset);
        if (kind != MessageLayout.DATA && kind != MessageLayout.LANDED) {
            onSignal(kind, memory.get(MessageLayout.LONG, offset + MessageLayout.HEADER));
        } else if (listener != null && multiplexer.delivering && backlog.isEmpty()) {
            MessageLayout.deliver(listener, memory, offset, bytes);
        } else if (lent == null ? !closed : failure == null) {
            backlog.addLast(MessageLayout.keep(memory, offset, bytes));
            if (lent != null && kind == MessageLayout.LANDED) {
                lent.onInOrder(memory.get(MessageLayout.INT, offset + MessageLayout.LOAN));
            }
            multiplexer.hasDeferredWork = true;
        }
    }

    private void onSignal(int kind, long count) {
        if (kind == MessageLayout.PROBE) {
            acknowledgementOwed = count;
            multiplexer.hasDeferredWork = true;
        } else if (kind == MessageLayout.ACK) {
            acknowledged = count;
            probing = false;
        } else {
            peerSleeps = true;
        }
    }

    private void answer() {
        // With lent receives, an ACK also says that the listener has had the messages.
        if (acknowledgementOwed >= 0
                && hasPeer
                && (lent == null || backlog.isEmpty())
                && signal(MessageLayout.ACK, acknowledgementOwed)) {
            acknowledgementOwed = -1;
            answered = true;
        }
        multiplexer.hasDeferredWork |= acknowledgementOwed >= 0 && failure == null;
    }

    /** Does what had to wait for a poll, and returns how much. */
    int runDeferred() {
        checkDelivery();
        ChannelListener to = listener;
        int count = 0;
        for (; to != null && !backlog.isEmpty(); count++) {
            MemorySegment message = backlog.remove();
            MessageLayout.deliver(to, message, 0, (int) message.byteSize());
        }
        answer();
        if (to != null && failure != null) {
            listener = null;
            Objects.requireNonNull(doorbell).stopListening();
            to.onBroken(failure);
            count++;
        }
        return count;
    }

    private void checkDelivery() {
        if (deliveryFailure != null) {
            fail("a message could not be delivered: " + deliveryFailure);
            deliveryFailure = null;
        }
    }

    void report(long context, CompletionStatus status, long bytes) {
        if (listener != null) {
            listener.onCompletion(context, status, bytes);
        }
    }

    void onMessageSent(CompletionStatus status) {
        messagesPending--;
        if (status != CompletionStatus.OK) {
            fail(port.description() + " could not send a message: " + status);
        }
    }

    void announceSleep() {
        if (!sleepAnnounced && listener != null) {
            sleepAnnounced = signal(MessageLayout.SLEEP, 0);
        }
    }

    void drainDoorbell() {
        sleepAnnounced = false;
        try {
            Objects.requireNonNull(doorbell).drain();
        } catch (IOException e) {
            fail(e);
        }
    }

    /** Notices a silent network, which ends no socket. */
    void maintain(long nowNs) {
        long limitNs = multiplexer.fabric.linkTimeoutNs;
        if (sameHost || listener == null || nowNs - probedNs < limitNs / 4) {
            return;
        }
        if (!probing) {
            probe();
        } else if (nowNs - probedNs > limitNs) {
            fail("the peer has not answered for " + limitNs / 1_000_000 + " ms");
        }
    }

    void fail(IOException cause) {
        fail(NativeFabric.reason(cause));
    }

    void fail(String reason) {
        if (failure == null) {
            failure = reason;
            multiplexer.hasDeferredWork = true;
            multiplexer.fabric.host.wake();
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        listener = null;
        backlog.clear();
        fail("closed");
        if (payloads > 0 && !multiplexer.isClosed()) {
            multiplexer.fence(this);
        }
        if (doorbell != null) {
            doorbell.close();
            multiplexer.fabric.drainDoorbells();
        }
    }

    void dropPeer() {
        if (hasPeer && !multiplexer.isClosed()) {
            port.disconnect(peer);
        }
        hasPeer = false;
    }

    @Override
    public void disconnect() {
        dropPeer();
        multiplexer.release(this);
    }
}
