package org.batonmpi.fabric.port;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.batonmpi.provider.fabric.Channel;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.fabric.Status;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.MatchBits;
import org.jspecify.annotations.Nullable;

/**
 * A channel on a port. What a library means by "sent" varies, so a channel is flushed only when the peer has
 * acknowledged it; the end of the socket can then be reported at once.
 */
final class PortChannel extends Resequencer implements Channel {
    private static final int MOST_MESSAGES_PENDING = 16;

    final int number;
    final int firstSequence;

    /** The tagged operations that the library has. */
    int payloads;

    /** Why nothing more will be sent; null while the channel is whole. */
    @Nullable
    String failure;

    private final Station station;
    private final Port port;
    private final boolean sameHost;
    private final @Nullable LentReceives lent;
    private final ArrayDeque<MemorySegment> backlog = new ArrayDeque<>();
    private @Nullable ChannelListener listener;
    private @Nullable Doorbell doorbell;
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
    private boolean napAnnounced;
    private boolean peerNaps;
    private boolean closed;

    PortChannel(Station station, int number, boolean sameHost) {
        this(station, number, sameHost, ThreadLocalRandom.current().nextInt());
    }

    private PortChannel(Station station, int number, boolean sameHost, int firstSequence) {
        super(firstSequence);
        this.station = station;
        this.number = number;
        this.sameHost = sameHost;
        this.firstSequence = firstSequence;
        port = station.port;
        lent = station.strays != null && number < Tags.CHANNELS ? new LentReceives(station, this) : null;
        maxTaggedBytes = port.maxTaggedBytes();
    }

    byte[] address() {
        return port.address();
    }

    void aim(byte[] address, int peerNumber, int sequence, long peerMaxTaggedBytes, boolean peerLends) {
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
    boolean greet() {
        station.progress();
        answer();
        return isFlushed() && answered && messagesPending == 0;
    }

    void attach(Doorbell bell) {
        doorbell = bell;
        if (hasPeer && !station.isClosed()) {
            port.confirm(peer);
        }
    }

    /** Gives up a channel that could not be connected. The library's idea of the peer is now in doubt. */
    void abandon() {
        station.retire();
        close();
        disconnect();
    }

    boolean isTo(long handle) {
        return hasPeer && peer == handle;
    }

    @Override
    public String provider() {
        return port.description();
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
            Objects.requireNonNull(doorbell).listen(station.fabric.host, station.fabric.selector, this);
        } catch (IOException e) {
            fail(e);
        }
        station.unsettled = true;
        station.fabric.host.wake();
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        boolean lands = peerLends
                && acknowledged >= barrier
                && length <= LentReceives.MAX_PAYLOAD
                && MatchBits.isWhole(header, length);
        if (!transmit(Wire.DATA, header, envelope, data, offset, length, lands)) {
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
        if (failure != null || messagesPending == MOST_MESSAGES_PENDING) {
            return false;
        }
        Work work = station.peekIdle();
        MemorySegment buffer = station.bufferOf(work);
        buffer.set(Wire.INT, Wire.ROUTE, peerNumber | kind << Wire.KIND_SHIFT);
        buffer.set(Wire.INT, Wire.SEQUENCE, sequence);
        buffer.set(Wire.LONG, Wire.HEADER, header);
        buffer.set(Wire.LONG, Wire.ENVELOPE, envelope);
        if (length > 0) {
            data.copyTo(offset, buffer, Wire.PAYLOAD, length);
        }
        try {
            int bytes = Wire.PAYLOAD + length;
            Port.Outcome outcome = lands
                    ? port.sendTagged(peer, work, buffer.address(), bytes, Tags.ofMessage(peerNumber, header, envelope))
                    : port.send(peer, work, bytes);
            if (outcome == Port.Outcome.REFUSED) {
                return false;
            }
            if (outcome == Port.Outcome.PENDING) {
                station.assign(this, null, 0);
                messagesPending++;
            }
        } catch (IOException e) {
            fail(e);
            return false;
        }
        sequence++;
        if (peerNaps && kind != Wire.NAP) {
            ring();
        }
        return true;
    }

    private void ring() {
        try {
            if (doorbell != null) {
                peerNaps = false;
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
        Work work = station.peekIdle();
        try {
            Port.Outcome outcome = receives
                    ? port.receiveTagged(work, address, length, tag, ignore)
                    : port.sendTagged(peer, work, address, length, tag);
            if (outcome == Port.Outcome.REFUSED) {
                return false;
            }
            station.assign(this, data, context);
            work.receives = receives;
            payloads++;
            if (outcome == Port.Outcome.DONE) {
                station.onCompletion(work, Status.OK, length);
            }
        } catch (IOException e) {
            fail(e);
            return false;
        }
        if (peerNaps && !receives) {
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
        return Tags.acceptAny(tag, ignoreBits, number, backlog) || Tags.acceptAny(tag, ignoreBits, number, early());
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
        if (!probing && signal(Wire.PROBE, sent)) {
            probing = true;
            probedNs = System.nanoTime();
        }
    }

    @Override
    void onNext(MemorySegment memory, long offset, int bytes) {
        int kind = Wire.kind(memory, offset);
        if (kind != Wire.DATA && kind != Wire.LANDED) {
            onSignal(kind, memory.get(Wire.LONG, offset + Wire.HEADER));
        } else if (listener != null && station.delivering && backlog.isEmpty()) {
            Wire.deliver(listener, memory, offset, bytes);
        } else if (lent == null ? !closed : failure == null) {
            if (lent != null && kind == Wire.LANDED) {
                lent.onInOrder(memory.get(Wire.INT, offset + Wire.LOAN));
            }
            backlog.addLast(Wire.keep(memory, offset, bytes));
            station.unsettled = true;
        }
    }

    private void onSignal(int kind, long count) {
        if (kind == Wire.PROBE) {
            acknowledgementOwed = count;
            station.unsettled = true;
        } else if (kind == Wire.ACK) {
            acknowledged = count;
            probing = false;
        } else {
            peerNaps = true;
        }
    }

    private void answer() {
        // With lent receives, an ACK also says that the listener has had the messages.
        if (acknowledgementOwed >= 0
                && hasPeer
                && (lent == null || backlog.isEmpty())
                && signal(Wire.ACK, acknowledgementOwed)) {
            acknowledgementOwed = -1;
            answered = true;
        }
        station.unsettled |= acknowledgementOwed >= 0 && failure == null;
    }

    /** Does what had to wait for a poll, and returns how much. */
    int settle() {
        ChannelListener to = listener;
        int count = 0;
        for (; to != null && !backlog.isEmpty(); count++) {
            MemorySegment message = backlog.remove();
            Wire.deliver(to, message, 0, (int) message.byteSize());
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

    void report(long context, Status status, long bytes) {
        if (listener != null) {
            listener.onCompletion(context, status, bytes);
        }
    }

    void onMessageLeft(Status status) {
        messagesPending--;
        if (status != Status.OK) {
            fail(port.description() + " could not send a message: " + status);
        }
    }

    void announceNap() {
        if (!napAnnounced && listener != null) {
            napAnnounced = signal(Wire.NAP, 0);
        }
    }

    void hearBell() {
        napAnnounced = false;
        try {
            Objects.requireNonNull(doorbell).hear();
        } catch (IOException e) {
            fail(e);
        }
    }

    /** Notices a silent network, which ends no socket. */
    void maintain(long nowNs) {
        long limitNs = station.fabric.linkTimeoutNs;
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
            station.unsettled = true;
            station.fabric.host.wake();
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
        if (payloads > 0 && !station.isClosed()) {
            station.fence(this);
        }
        if (doorbell != null) {
            doorbell.close();
            station.fabric.hearBells();
        }
    }

    void dropPeer() {
        if (hasPeer && !station.isClosed()) {
            port.disconnect(peer);
        }
        hasPeer = false;
    }

    @Override
    public void disconnect() {
        dropPeer();
        station.release(this);
    }
}
