package org.batonmpi.core.message;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.batonmpi.core.lmt.IncomingPayload;
import org.batonmpi.core.lmt.Payloads;
import org.batonmpi.core.lmt.RendezvousReceiver;
import org.batonmpi.core.match.PostedQueue;
import org.batonmpi.core.match.UnexpectedQueue;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.stream.InStream;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.core.wire.Words;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.Store;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.jspecify.annotations.Nullable;

/** The messages from one peer: matches them as they arrive, delivers their bytes and ends their receives. */
public final class Inbox implements Holder {
    /** Behind so many others, an announced message is kept without its shared region, and so without an object. */
    private static final int MAX_DETAILED = 4096;

    private final PeerState peer;
    private final InStream in;
    private final OutStream out;
    private final RendezvousReceiver rendezvous;
    private final Matcher matcher;
    private final PostedReceives posted;
    private final UnexpectedMessages unexpected;
    private final ReceiveOffload offload;

    /** The message that MORE packets continue. */
    private @Nullable IncomingMessage partial;

    private long messages;
    private long bytes;

    public Inbox(PeerState peer, InStream in, OutStream out, RendezvousReceiver rendezvous, Matcher matcher) {
        this.peer = peer;
        this.in = in;
        this.out = out;
        this.rendezvous = rendezvous;
        this.matcher = matcher;
        posted = matcher.posted();
        unexpected = matcher.unexpected();
        offload = matcher.offload();
    }

    @Override
    public Inbox inbox() {
        return this;
    }

    PeerState peer() {
        return peer;
    }

    public long messages() {
        return messages;
    }

    public long bytes() {
        return bytes;
    }

    /** Tells whether only a part of an eager message has arrived. */
    public boolean hasPartial() {
        return partial != null;
    }

    /**
     * Takes the first packet of an eager message.
     *
     * @param words a view of the payload's segment, if there is one
     * @return whether it is best to go on polling: a receive is left in the message's context, or none was matched
     */
    @DontInline
    public boolean onEager(
            long header, long envelope, MemorySegment payload, @Nullable ByteBuffer words, long offset, int length) {
        int total = Packet.size(header);
        Packet.require(length <= total && total <= Device.BUFFERED_BYTES && partial == null, "a bad eager message");
        in.grant(total);
        PostedQueue<Receive> queue = posted.receives(envelope);
        Receive receive = take(queue, envelope, header);
        // Claims have no capacity, so only a receive gets past this.
        if (receive == null || length != total || total > receive.capacity || Packet.type(header) != Packet.EAGER) {
            return onEagerMessage(header, envelope, receive, payload, offset, length);
        }
        number(total);
        receive.setResult(header, envelope, length);
        boolean copied = words != null
                && (length <= Store.SMALL_BYTES || receive.data.segment() == null)
                && receive.data.tryCopyFrom(receive.offset, words, (int) offset, length);
        posted.end(receive, copied ? null : deliver(receive, payload, offset, length));
        // With no receive left, the next message would be copied aside just before the program asks for it.
        return !queue.isEmpty();
    }

    private @Nullable Receive take(PostedQueue<Receive> queue, long envelope, long header) {
        Receive receive;
        do {
            receive = queue.take(envelope, Packet.source(header));
        } while (receive != null && !offload.reclaim(receive));
        return receive;
    }

    private long number(long length) {
        bytes += length;
        return messages++;
    }

    private static @Nullable DeviceException deliver(Receive receive, MemorySegment payload, long offset, int length) {
        DeviceException failure = expect(receive.data, length);
        try {
            if (failure == null && length != 0) {
                receive.data.copyFrom(receive.offset, payload, offset, length);
            }
        } catch (DataException e) {
            failure = Payloads.failureOf(e);
        }
        return failure;
    }

    @DontInline
    private static @Nullable DeviceException expect(Data data, long length) {
        try {
            if (data.segment() == null) {
                data.expect(length);
            }
            return null;
        } catch (RuntimeException | OutOfMemoryError e) {
            return new DeviceException(DeviceException.Kind.BUFFER, "cannot receive " + length + " bytes: " + e, e);
        }
    }

    /** Takes an eager packet that does not simply fill its receive. */
    @DontInline
    private boolean onEagerMessage(
            long header, long envelope, @Nullable Receive receive, MemorySegment payload, long offset, int length) {
        int total = Packet.size(header);
        IncomingMessage message = newMessage(header, envelope, number(total), total, IncomingMessage.Stage.ARRIVING);
        if (receive == null || receive.kind == Receive.Kind.CLAIM) {
            unexpected.budget().restrain(in, total);
            unexpected.buffer(message);
        }
        partial = message;
        boolean probed = arrive(message, receive);
        onMore(payload, offset, length);
        boolean ended = probed || (receive != null && (partial == null || receive.kind == Receive.Kind.CLAIM));
        return unexpected.hasReserve() && (!ended || !posted.receives(envelope).isEmpty());
    }

    /** Takes the next packet of an eager message. */
    @DontInline
    public void onMore(MemorySegment payload, long offset, int length) {
        IncomingMessage message = partial;
        if (message == null || length > message.length - message.received()) {
            throw new IllegalStateException("MORE continues no message");
        }
        message.append(payload, offset, length);
        if (message.received() == message.length) {
            partial = null;
            onWhole(message);
        }
    }

    /** Takes a whole message that a netmod has placed in a receive. */
    public void onLanded(Receive receive, long header, long envelope, int length) {
        in.grant(length);
        match(newMessage(header, envelope, number(length), length, IncomingMessage.Stage.WHOLE), receive);
    }

    /** Takes an RTS. */
    @DontInline
    public void onAnnounced(long header, long envelope, Words words) {
        long length = words.get(0);
        boolean fits = length <= Device.BUFFERED_BYTES || !Packet.isAnnounced(header, Packet.RTS_FETCHABLE);
        Packet.require(length >= 0 && fits && partial == null, "a bad RTS");
        Packet.require(words.bytes() > Long.BYTES || !Packet.isAnnounced(header, Packet.RTS_SHARED), "a short RTS");
        long id = number(length);
        Receive receive = take(posted.receives(envelope), envelope, header);
        boolean detailed = Packet.isAnnounced(header, Packet.RTS_SHARED)
                && unexpected.queue(envelope).size() < MAX_DETAILED;
        if (receive == null && !detailed && matcher.refusal(envelope) == null) {
            queue(header, envelope, id, length, this);
        } else {
            IncomingMessage message = announced(header, envelope, id, length);
            message.setOrigin(Packet.size(header), words);
            arrive(message, receive);
        }
    }

    /** Returns the record of an announced message. */
    IncomingMessage announced(long header, long envelope, long id, long length) {
        IncomingMessage message = newMessage(header, envelope, id, length, IncomingMessage.Stage.ANNOUNCED);
        message.setOrigin(Packet.size(header), null);
        return message;
    }

    private IncomingMessage newMessage(long header, long envelope, long id, long length, IncomingMessage.Stage stage) {
        IncomingMessage message = unexpected.newMessage(this);
        message.reset(id);
        message.inbox = this;
        message.stage = stage;
        message.header = header;
        message.envelope = envelope;
        message.length = length;
        message.dropped = false;
        return message;
    }

    /** Matches, refuses or queues a new message, and tells whether a probe has found it. */
    @DontInline
    private boolean arrive(IncomingMessage message, @Nullable Receive receive) {
        DeviceException refusal = matcher.refusal(message.envelope);
        if (receive != null) {
            match(message, receive);
        } else if (refusal != null) {
            drop(message, Packet.ACK_REFUSED + refusal.kind().ordinal());
        } else {
            return queue(message.header, message.envelope, message.id(), message.length, message);
        }
        return false;
    }

    @DontInline
    private boolean queue(long header, long envelope, long id, long length, Holder holder) {
        unexpected.add(envelope, header, id, length, holder);
        boolean probed = false;
        for (Receive probe; (probe = posted.probes(envelope).take(envelope, Packet.source(header))) != null; ) {
            probe.setResult(header, envelope, length);
            posted.end(probe, null);
            probed = true;
        }
        return probed;
    }

    /** Gives a message that is in no queue to a receive or a claim. */
    @DontInline
    void match(IncomingMessage message, Receive receive) {
        receive.setResult(message.header, message.envelope, message.length);
        if (receive.kind == Receive.Kind.CLAIM) {
            posted.endClaim(receive, message);
            if (Packet.isAnnounced(message.header, Packet.RTS_FETCHABLE)) {
                fetch(message); // Its sender is promised an end without a receive, and no queue holds it any more.
            }
            return;
        }
        long count = Math.min(message.length, receive.capacity);
        message.receive = receive;
        if (message.failure() == null) {
            message.fail(expect(receive.data, count));
        }
        if (message.buffer == null) {
            message.setTarget(receive.data, receive.offset, count, true);
        }
        if (Packet.type(message.header) == Packet.SYNC) {
            out.send(Packet.ACK, Packet.ACK_TAKEN, message.id());
        }
        if (message.stage == IncomingMessage.Stage.WHOLE) {
            onWhole(message);
        } else if (message.stage == IncomingMessage.Stage.ANNOUNCED) {
            startTransfer(message);
        }
    }

    /** Takes an announced message into the budget. */
    void fetch(IncomingMessage message) {
        if (message.stage == IncomingMessage.Stage.ANNOUNCED) {
            unexpected.buffer(message);
            unexpected.budget().onFetchStarted();
            startTransfer(message);
        }
    }

    @DontInline
    private void startTransfer(IncomingMessage message) {
        DeviceException dead = peer.failure();
        message.stage = IncomingMessage.Stage.ARRIVING;
        if (dead != null) {
            onLost(message, dead); // Its sender died after a probe claimed it.
        } else {
            rendezvous.start(message);
        }
    }

    /** Goes on with a message of which no more will arrive. */
    @DontInline
    void onWhole(IncomingMessage message) {
        if (message.stage == IncomingMessage.Stage.ARRIVING
                && message.buffer != null
                && Packet.type(message.header) == Packet.RTS) {
            unexpected.onFetched();
        }
        message.stage = IncomingMessage.Stage.WHOLE;
        Receive receive = message.receive;
        if (receive == null) {
            if (message.dropped) {
                unexpected.recycle(message);
            }
            return;
        }
        long count = Math.min(message.length, receive.capacity);
        if (message.buffer != null) {
            message.setTarget(receive.data, receive.offset, count, true);
            message.store(0, Objects.requireNonNull(message.buffer.segment()), 0, count);
        }
        if (count < message.length) {
            message.fail(truncation(message, count));
        }
        DeviceException failure = message.failure();
        receive.setResult(message.header, message.envelope, count);
        unexpected.recycle(message);
        posted.end(receive, failure);
    }

    @DontInline
    private DeviceException truncation(IncomingMessage message, long capacity) {
        return new DeviceException(
                DeviceException.Kind.TRUNCATED,
                "a message of " + message.length + " bytes from " + peer + " (tag " + Envelope.tag(message.envelope)
                        + ") does not fit a receive of " + capacity + " bytes");
    }

    /** Gives up a message whose rest will never come. Its receive, now or later, fails. */
    private void onLost(IncomingMessage message, DeviceException failure) {
        if (partial == message) {
            partial = null;
        }
        rendezvous.stop(message);
        message.fail(failure);
        onWhole(message);
    }

    public void onAbort(long id) {
        IncomingMessage message = rendezvous.find(id) instanceof IncomingMessage fetching ? fetching : partial;
        if (message == null || message.id() != id) {
            throw new IllegalStateException("ABORT names no message");
        }
        String text = "the buffer that " + peer + " was sending became unusable during the transfer";
        onLost(message, new DeviceException(DeviceException.Kind.BUFFER, text));
    }

    public void onCancel(long id, int scope) {
        for (UnexpectedQueue<Holder> queue : unexpected.queues()) {
            int row = queue.isEmpty()
                    ? -1
                    : queue.findById(id, found -> queue.holder(found).inbox() == this);
            if (row >= 0
                    && rendezvous.find(id) == null
                    && (scope == Packet.CANCEL_UNMATCHED || isStranded(queue, row))) {
                int result = scope == Packet.CANCEL_UNMATCHED ? Packet.ACK_CANCELLED : Packet.ACK_STRANDED;
                if (!drop(UnexpectedMessages.take(queue, row), result)) {
                    out.send(Packet.ACK, result, id);
                }
                return;
            }
        }
        out.send(Packet.ACK, Packet.ACK_NOT_CANCELLED, id);
    }

    /** Tells whether nothing but this rank's program could end the send of a queued message. */
    private boolean isStranded(UnexpectedQueue<Holder> queue, int row) {
        boolean fetched = Packet.isAnnounced(queue.header(row), Packet.RTS_FETCHABLE)
                && (unexpected.budget().hasRoom()
                        || (queue.holder(row) instanceof IncomingMessage held && held.buffer != null));
        return !fetched && !matcher.isServed(Envelope.context(queue.envelope(row)));
    }

    /** Discards a message that is in no queue. If its sender waits for a match, gives it the result and returns true. */
    boolean drop(IncomingMessage message, int result) {
        message.dropped = true;
        boolean awaited =
                message.stage == IncomingMessage.Stage.ANNOUNCED || Packet.type(message.header) == Packet.SYNC;
        if (awaited && peer.isActive()) {
            out.send(Packet.ACK, result, message.id());
        }
        if (message.stage != IncomingMessage.Stage.ARRIVING) {
            unexpected.recycle(message);
        }
        return awaited;
    }

    /** Gives up what a peer that has failed did not send whole. What it did send can still be received. */
    public void onPeerFailed(DeviceException failure) {
        if (partial != null) {
            onLost(partial, failure);
        }
        for (IncomingPayload payload : rendezvous.payloads()) {
            onLost((IncomingMessage) payload, failure);
        }
        for (UnexpectedQueue<Holder> queue : unexpected.queues()) {
            for (int row = queue.next(-1); row >= 0; row = queue.next(row)) {
                if (isIncomplete(queue.holder(row))) {
                    drop(UnexpectedMessages.take(queue, row), Packet.ACK_CANCELLED);
                }
            }
        }
        matcher.failFrom(peer, failure);
    }

    private boolean isIncomplete(Holder holder) {
        return holder.inbox() == this
                && !(holder instanceof IncomingMessage message
                        && message.stage == IncomingMessage.Stage.WHOLE
                        && message.failure() == null);
    }
}
