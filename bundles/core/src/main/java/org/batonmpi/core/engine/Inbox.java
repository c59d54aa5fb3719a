package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.batonmpi.core.match.Envelope;
import org.batonmpi.core.match.PostedQueue;
import org.batonmpi.core.match.Queues;
import org.batonmpi.core.match.UnexpectedQueue;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Store;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Matches arriving messages with receives and probes, and ends those. */
final class Inbox {
    private static final Operation NONE = new Operation();

    private final Engine engine;
    final Queues<Receive, PostedQueue<Receive>> posted = new Queues<>(PostedQueue::new);
    final Queues<Receive, PostedQueue<Receive>> probes = new Queues<>(PostedQueue::new);
    final Queues<Message, UnexpectedQueue<Message>> unexpected = new Queues<>(UnexpectedQueue::new);
    final Budget budget;
    final Map<Integer, DeviceException> revoked = new HashMap<>();
    private final Pool<Receive> receives = new Pool<>(1 << 14);
    private final Pool<Message> messages = new Pool<>(1 << 13);
    private final ArrayDeque<Vc> starved = new ArrayDeque<>();

    long creditStops;

    Inbox(Engine engine) {
        this.engine = engine;
        budget = new Budget(engine.settings.number(Setting.UNEXPECTED_BUDGET));
    }

    Receive prepare(Operation operation, Receive.Kind kind, Data data, long offset, long capacity) {
        Operations.begin(operation);
        Receive receive = receives.take();
        if (receive == null) {
            receive = new Receive(operation);
        }
        receive.operation = operation;
        receive.kind = kind;
        receive.data = data;
        receive.offset = offset;
        receive.capacity = capacity;
        Operations.setOwner(operation, receive, 0);
        return receive;
    }

    /** Matches a receive or a probe with a queued message, or queues it. */
    void post(Receive receive, @Nullable Vc from, long envelope, int source) {
        receive.from = from;
        receive.envelope = envelope;
        receive.source = source;
        Message message = unexpected.of(envelope).find(envelope, source);
        if (message != null) {
            if (receive.kind != Receive.Kind.PROBE) {
                unexpected.of(message.envelope).remove(message);
            }
            match(message, receive);
            engine.serve();
            return;
        }
        DeviceException failure = from != null ? from.failure : engine.ended;
        if (!revoked.isEmpty()) {
            failure = revoked.getOrDefault(Envelope.context(envelope), failure);
        }
        if (failure != null) {
            end(receive, failure);
        } else {
            PostedQueue<Receive> queue = queueOf(receive);
            queue.add(receive);
            if (engine.lending != null) {
                engine.lending.offer(receive, queue);
            }
        }
    }

    private PostedQueue<Receive> queueOf(Receive receive) {
        return (receive.kind == Receive.Kind.PROBE ? probes : posted).of(receive.envelope);
    }

    /** Takes a receive that nothing has matched out of its queue, and leaves its operation pending. */
    void withdraw(Receive receive) {
        queueOf(receive).remove(receive);
        recycle(receive);
    }

    /** Fails the queued receives and probes that pass a test. */
    void failPosted(Predicate<Receive> test, DeviceException failure) {
        for (Queues<Receive, PostedQueue<Receive>> queue : List.of(posted, probes)) {
            for (Receive receive : queue.select(test, Integer.MAX_VALUE)) {
                if (reclaim(receive)) {
                    queueOf(receive).remove(receive);
                    end(receive, failure);
                }
            }
        }
    }

    /** Makes sure that no netmod has a queued receive. Returns false if a message has landed in it. */
    boolean reclaim(Receive receive) {
        return engine.lending == null || engine.lending.reclaim(receive);
    }

    private @Nullable Receive take(PostedQueue<Receive> queue, long envelope, int source) {
        Receive receive = queue.take(envelope, source);
        Lending lending = engine.lending;
        return lending == null || receive == null ? receive : lending.firstFree(receive, envelope, source);
    }

    /** Ends a receive in which a netmod has placed a whole message. */
    void onLanded(Vc vc, Receive receive, long header, long envelope, int length) {
        vc.credit.onMessage(length);
        Message message = newMessage(vc, envelope, header, length);
        message.synchronous = Packet.type(header) == Packet.SYNC;
        message.whole = true;
        match(message, receive);
    }

    /** Tells whether a receive is left in the message's context. */
    boolean onEager(Path path, long header, long envelope, MemorySegment payload, long offset, int length) {
        Vc vc = path.vc;
        int source = Packet.source(header);
        int total = Packet.argument(header);
        Packet.require(length <= total && total <= Device.BUFFERED_BYTES && vc.partial == null, "a bad eager message");
        vc.credit.onMessage(total);
        PostedQueue<Receive> queue = posted.of(envelope);
        Receive receive = take(queue, envelope, source);
        // Claims have no capacity, so only a receive gets here.
        if (receive != null && length == total && total <= receive.capacity && Packet.type(header) == Packet.EAGER) {
            vc.messagesReceived++;
            vc.bytesReceived += total;
            Operations.setResult(receive.operation, source, Envelope.tag(envelope), Packet.signature(header), length);
            ByteBuffer words = length != 0 && length <= Store.SMALL_BYTES ? path.wordsOf(payload) : null;
            boolean copied = words != null && receive.data.tryCopyFrom(receive.offset, words, (int) offset, length);
            end(receive, copied ? null : deliver(receive, payload, offset, length));
        } else {
            begin(vc, header, envelope, receive);
            onMore(vc, payload, offset, length);
        }
        return !queue.isEmpty();
    }

    private void begin(Vc vc, long header, long envelope, @Nullable Receive receive) {
        int total = Packet.argument(header);
        Message message = newMessage(vc, envelope, header, total);
        message.synchronous = Packet.type(header) == Packet.SYNC;
        if (receive == null || receive.kind == Receive.Kind.CLAIM) {
            if (!budget.hasRoom() && vc.credit.withhold(total)) {
                starved.add(vc);
                creditStops++;
            }
            message.buffer = budget.take(total);
        }
        vc.partial = message;
        arrive(message, receive);
    }

    private static @Nullable DeviceException deliver(Receive receive, MemorySegment payload, long offset, int length) {
        DeviceException failure = expect(receive.data, length);
        try {
            if (failure == null && length != 0) {
                receive.data.copyFrom(receive.offset, payload, offset, length);
            }
        } catch (DataException e) {
            failure = Failures.ofBuffer(e);
        }
        return failure;
    }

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

    void onMore(Vc vc, MemorySegment payload, long offset, int length) {
        Message message = vc.partial;
        if (message == null || length > message.length - message.received) {
            throw new IllegalStateException("MORE continues no message");
        }
        message.append(payload, offset, length);
        if (message.received == message.length) {
            vc.partial = null;
            onWhole(message);
        }
    }

    void onAnnounced(Vc vc, long header, long envelope, Words words) {
        Packet.require(words.get(0) >= 0 && vc.partial == null, "a bad RTS");
        Message message = newMessage(vc, envelope, header, words.get(0));
        engine.transfers.announce(message, Packet.argument(header), words);
        arrive(message, take(posted.of(envelope), envelope, message.source));
    }

    private Message newMessage(Vc vc, long envelope, long header, long length) {
        Message message = messages.take();
        if (message == null) {
            message = new Message(vc);
        }
        message.vc = vc;
        message.id = vc.messagesReceived++;
        message.envelope = envelope;
        message.source = Packet.source(header);
        message.signature = Packet.signature(header);
        message.length = length;
        message.received = 0;
        message.whole = false;
        message.synchronous = false;
        message.dropped = false;
        vc.bytesReceived += length;
        return message;
    }

    private void arrive(Message message, @Nullable Receive receive) {
        if (receive != null) {
            match(message, receive);
            return;
        }
        DeviceException refusal = revoked.isEmpty() ? null : revoked.get(Envelope.context(message.envelope));
        if (refusal != null) {
            drop(message, Packet.ACK_REFUSED + refusal.kind().ordinal());
            return;
        }
        unexpected.of(message.envelope).add(message);
        for (Receive probe; (probe = probes.of(message.envelope).take(message.envelope, message.source)) != null; ) {
            match(message, probe);
        }
    }

    void match(Message message, Receive receive) {
        Operations.setResult(
                receive.operation, message.source, Envelope.tag(message.envelope), message.signature, message.length);
        if (receive.kind != Receive.Kind.RECEIVE) {
            Operations.setOwner(receive.operation, receive.kind == Receive.Kind.CLAIM ? message : null, 0);
            end(receive, null);
            return;
        }
        message.receive = receive;
        if (message.failure == null) {
            message.failure = expect(receive.data, Math.min(message.length, receive.capacity));
        }
        if (message.synchronous) {
            message.vc.tell(Packet.ACK, Packet.ACK_TAKEN, message.id);
        }
        Transfer transfer = message.transfer;
        if (message.whole) {
            onWhole(message);
        } else if (transfer != null && transfer.stage == Transfer.Stage.ANNOUNCED) {
            DeviceException dead = message.vc.failure;
            if (dead != null) {
                onLost(message, dead); // Its sender died after a probe claimed it.
            } else {
                engine.transfers.start(transfer);
            }
        }
    }

    /** Goes on with a message of which no more will arrive. */
    void onWhole(Message message) {
        message.whole = true;
        Receive receive = message.receive;
        if (receive == null) {
            if (message.dropped) {
                recycle(message);
            }
            return;
        }
        long count = Math.min(message.length, receive.capacity);
        if (message.buffer != null && count != 0) {
            message.store(receive, 0, message.buffer, 0, count);
        }
        DeviceException failure = message.failure;
        if (failure == null && count < message.length) {
            failure = Failures.ofTruncation(message, count);
        }
        Operations.setResult(
                receive.operation, message.source, Envelope.tag(message.envelope), message.signature, count);
        recycle(message);
        end(receive, failure);
    }

    /** Gives up a message whose rest will never come. Its receive, now or later, fails. */
    void onLost(Message message, DeviceException failure) {
        if (message.vc.partial == message) {
            message.vc.partial = null;
        }
        engine.transfers.forget(message);
        message.failure = failure;
        onWhole(message);
    }

    void onAbort(Vc vc, long id) {
        Transfer transfer = vc.transfers.first(id, 0);
        Message message = transfer != null ? transfer.message : vc.partial;
        Packet.require(message != null && message.id == id, "ABORT names no message");
        String text = "the buffer that " + vc + " was sending became unusable during the transfer";
        onLost(Objects.requireNonNull(message), new DeviceException(DeviceException.Kind.BUFFER, text));
    }

    void onCancel(Vc vc, long id) {
        List<Message> found = unexpected.select(message -> message.vc == vc && message.id == id, 1);
        Transfer transfer = found.isEmpty() ? null : found.getFirst().transfer;
        if (found.isEmpty() || (transfer != null && transfer.stage != Transfer.Stage.ANNOUNCED)) {
            vc.tell(Packet.ACK, Packet.ACK_NOT_CANCELLED, id);
        } else if (!drop(found.getFirst(), Packet.ACK_CANCELLED)) {
            vc.tell(Packet.ACK, Packet.ACK_CANCELLED, id);
        }
    }

    /** Discards a message that no receive has. If its sender waits for a match, gives it the result and returns true. */
    boolean drop(Message message, int result) {
        if (message.isQueued()) {
            unexpected.of(message.envelope).remove(message);
        }
        message.dropped = true;
        boolean announced = message.transfer != null && message.transfer.stage == Transfer.Stage.ANNOUNCED;
        boolean awaited = announced || message.synchronous;
        if (awaited && message.vc.active) {
            message.vc.tell(Packet.ACK, result, message.id);
        }
        if (announced) {
            engine.transfers.forget(message);
        }
        if (announced || message.whole) {
            recycle(message);
        }
        return awaited;
    }

    private void recycle(Message message) {
        if (message.buffer != null) {
            budget.give(message.buffer);
            message.buffer = null;
            while (!starved.isEmpty() && budget.hasRoom()) {
                Vc vc = starved.remove();
                vc.credit.release();
                vc.attend();
            }
        }
        message.receive = null;
        message.failure = null;
        messages.give(message);
    }

    void end(Receive receive, @Nullable DeviceException failure) {
        Operation operation = receive.operation;
        recycle(receive);
        if (failure != null) {
            Operations.setFailure(operation, failure);
        }
        engine.completions.end(operation);
    }

    private void recycle(Receive receive) {
        receive.operation = NONE;
        receive.data = Data.EMPTY;
        receives.give(receive);
    }
}
