package org.batonmpi.core.engine;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.batonmpi.core.match.Envelope;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Snapshot;
import org.jspecify.annotations.Nullable;

/** The messaging half of a {@link Device}: the program's way into an {@link Engine}. */
public abstract class EngineDevice implements Device {
    /** Below any message's length, so that nothing is ever delivered to a probe. */
    private static final long NO_CAPACITY = -1;

    private final Engine engine;
    private final EngineLock lock;
    private final Inbox inbox;
    private final Sender sender;
    private final AtomicReference<@Nullable Operation> spare = new AtomicReference<>();

    /** Wraps an engine. */
    protected EngineDevice(Engine engine) {
        this.engine = engine;
        lock = engine.lock;
        inbox = engine.inbox;
        sender = engine.sender;
    }

    @Override
    public final void send(
            Peer to, int context, int source, int tag, int signature, Data data, long offset, long length) {
        engine.enter();
        try {
            if (sender.tryEager((Vc) to, source, signature, Envelope.of(context, tag), data, offset, length, true)) {
                return;
            }
        } finally {
            lock.unlock();
        }
        sendSlowly((Vc) to, Envelope.of(context, tag), source, signature, data, offset, length);
    }

    private void sendSlowly(Vc vc, long envelope, int source, int signature, Data data, long offset, long length) {
        Operation operation = spare.getAndSet(null);
        if (operation == null) {
            operation = new Operation();
        }
        Operations.begin(operation);
        engine.enter();
        try {
            sender.start(operation, vc, source, signature, envelope, data, offset, length, false);
        } catch (Throwable e) {
            lock.unlock();
            throw e;
        }
        engine.waiting.awaitLocked(operation);
        DeviceException failure = Operations.failure(operation);
        spare.setRelease(operation);
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public final void startSend(
            Operation operation,
            Peer to,
            int context,
            int source,
            int tag,
            int signature,
            Data data,
            long offset,
            long length,
            boolean synchronous) {
        Vc vc = (Vc) to;
        long envelope = Envelope.of(context, tag);
        Operations.begin(operation);
        engine.enter();
        try {
            if (!synchronous && sender.tryEager(vc, source, signature, envelope, data, offset, length, false)) {
                Operations.setOwner(operation, vc, vc.messagesSent - 1);
                engine.completions.end(operation);
            } else {
                sender.start(operation, vc, source, signature, envelope, data, offset, length, synchronous);
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final void startReceive(
            Operation operation,
            @Nullable Peer from,
            int context,
            int source,
            int tag,
            Data data,
            long offset,
            long capacity) {
        engine.enter();
        try {
            Receive receive = inbox.prepare(operation, Receive.Kind.RECEIVE, data, offset, capacity);
            inbox.post(receive, (Vc) from, Envelope.of(context, tag), source);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final void receive(
            Operation operation,
            @Nullable Peer from,
            int context,
            int source,
            int tag,
            Data data,
            long offset,
            long capacity) {
        engine.enter();
        try {
            Receive receive = inbox.prepare(operation, Receive.Kind.RECEIVE, data, offset, capacity);
            inbox.post(receive, (Vc) from, Envelope.of(context, tag), source);
        } catch (Throwable e) {
            lock.unlock();
            throw e;
        }
        engine.waiting.awaitLocked(operation);
    }

    @Override
    public final void startProbe(
            Operation operation, @Nullable Peer from, int context, int source, int tag, boolean claim) {
        engine.enter();
        try {
            inbox.post(probe(operation, claim), (Vc) from, Envelope.of(context, tag), source);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final boolean tryProbe(
            Operation operation, @Nullable Peer from, int context, int source, int tag, boolean claim) {
        long envelope = Envelope.of(context, tag);
        boolean found;
        engine.enter();
        try {
            if (inbox.unexpected.of(envelope).find(envelope, source) == null) {
                engine.poll();
            }
            Receive probe = probe(operation, claim);
            inbox.post(probe, (Vc) from, envelope, source);
            found = !probe.isQueued();
            if (!found) {
                inbox.withdraw(probe);
                Operations.reset(operation);
            }
        } finally {
            lock.unlock();
        }
        engine.waiting.onPolled(engine.completions.run() || found);
        return found;
    }

    private Receive probe(Operation operation, boolean claim) {
        return inbox.prepare(operation, claim ? Receive.Kind.CLAIM : Receive.Kind.PROBE, Data.EMPTY, 0, NO_CAPACITY);
    }

    @Override
    public final void startClaimed(Operation operation, Operation probe, Data data, long offset, long capacity) {
        engine.enter();
        try {
            if (Operations.owner(probe) instanceof Message message) {
                Operations.setOwner(probe, null, 0);
                Receive receive = inbox.prepare(operation, Receive.Kind.RECEIVE, data, offset, capacity);
                receive.from = message.vc;
                receive.envelope = message.envelope;
                receive.source = message.source;
                inbox.match(message, receive);
                engine.serve();
            } else {
                String text = "the message has already been received";
                engine.completions.end(operation, new DeviceException(DeviceException.Kind.OTHER, text));
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final void cancel(Operation operation) {
        engine.exclusively(() -> {
            Object owner = Operations.owner(operation);
            if (owner instanceof Receive receive && receive.operation == operation && receive.isQueued()) {
                if (inbox.reclaim(receive)) {
                    inbox.withdraw(receive);
                    engine.completions.cancel(operation);
                }
            } else if (owner instanceof Send send) {
                sender.cancel(send);
            } else if (owner instanceof Vc vc && Operations.isDone(operation)) {
                sender.cancelEnded(operation, vc, Operations.ticket(operation));
            }
        });
    }

    @Override
    public final void complete(Operation operation, @Nullable DeviceException failure) {
        engine.enter();
        try {
            engine.completions.end(operation, failure);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final void await(Operation operation) {
        if (Operations.isPending(operation) || engine.held) {
            engine.enter();
            engine.waiting.awaitLocked(operation);
        }
    }

    @Override
    public final int awaitAny(@Nullable Operation[] operations) {
        return engine.waiting.awaitAny(operations);
    }

    @Override
    public final void progress() {
        engine.waiting.progress();
    }

    @Override
    public final boolean linger(int turn) {
        return engine.waiting.linger(turn);
    }

    @Override
    public final void revoke(int context, DeviceException reason) {
        engine.exclusively(() -> {
            inbox.revoked.put(context, reason);
            inbox.failPosted(receive -> Envelope.context(receive.envelope) == context, reason);
            dropQueued(context, reason.kind());
        });
    }

    @Override
    public final void recycle(int context) {
        engine.exclusively(() -> {
            inbox.revoked.remove(context);
            dropQueued(context, DeviceException.Kind.CLOSED);
        });
    }

    private void dropQueued(int context, DeviceException.Kind kind) {
        for (Message message :
                inbox.unexpected.select(queued -> Envelope.context(queued.envelope) == context, Integer.MAX_VALUE)) {
            inbox.drop(message, Packet.ACK_REFUSED + kind.ordinal());
        }
    }

    @Override
    public final void failWildcards(int context, DeviceException reason) {
        engine.exclusively(() -> inbox.failPosted(
                receive -> receive.source == ANY && Envelope.context(receive.envelope) == context, reason));
    }

    @Override
    public final void onFailure(Consumer<Peer> listener) {
        engine.exclusively(() -> engine.failures.listeners.add(listener));
    }

    @Override
    public final void fail(Throwable cause) {
        engine.terminate();
    }

    @Override
    public final Settings settings() {
        return engine.settings;
    }

    @Override
    public final Snapshot snapshot() {
        return engine.locked(() -> Snapshots.of(engine));
    }

    /** See {@link ControlPlane#hold}. */
    public final void hold(Peer peer) {
        engine.exclusively(() -> ((Vc) peer).close.holds++);
    }

    /** See {@link ControlPlane#release}. */
    public final void release(Peer peer, @Nullable Operation closed) {
        engine.exclusively(() -> engine.closing.release((Vc) peer, closed));
    }

    /** Waits for an operation of the engine's own, and throws if it failed. */
    public final void finish(Operation operation) {
        await(operation);
        DeviceException failure = Operations.failure(operation);
        if (failure != null) {
            throw new DeviceException(failure.kind(), String.valueOf(failure.getMessage()), failure.getCause());
        }
    }
}
