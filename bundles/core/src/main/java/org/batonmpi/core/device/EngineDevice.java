package org.batonmpi.core.device;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.batonmpi.core.message.Matcher;
import org.batonmpi.core.message.Outbox;
import org.batonmpi.core.message.Receive;
import org.batonmpi.core.message.Send;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.progress.Waiting;
import org.batonmpi.core.vc.VirtualConnection;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Senders;
import org.batonmpi.spi.device.Snapshot;
import org.jspecify.annotations.Nullable;

/** The messaging half of a {@link Device}: the program's way into an {@link Engine}. */
public abstract class EngineDevice implements Device {
    private final Engine engine;
    private final Progress progress;
    private final Gate gate;
    private final Poller poller;
    private final Matcher matcher;
    private final Waiting waiting;
    private final AtomicReference<@Nullable Operation> spare = new AtomicReference<>();

    /** Wraps an engine. */
    protected EngineDevice(Engine engine) {
        this.engine = engine;
        progress = engine.progress();
        gate = progress.gate();
        poller = progress.poller();
        matcher = engine.parts().matcher();
        waiting = engine.waiting();
    }

    private static @Nullable PeerState stateOf(@Nullable Peer peer) {
        return peer == null ? null : ((VirtualConnection) peer).state();
    }

    @Override
    public final void send(
            Peer to, int context, int source, int tag, int signature, Data data, long offset, long length) {
        if (!trySend(to, context, source, tag, signature, data, offset, length)) {
            Outbox outbox = ((VirtualConnection) to).outbox();
            sendQueued(outbox, Packet.label(source, signature), Envelope.of(context, tag), data, offset, length);
        }
    }

    @Override
    @DontInline
    public final boolean trySend(
            Peer to, int context, int source, int tag, int signature, Data data, long offset, long length) {
        Outbox outbox = ((VirtualConnection) to).outbox();
        long label = Packet.label(source, signature);
        long envelope = Envelope.of(context, tag);
        gate.enter();
        try {
            return outbox.tryEager(label, envelope, data, offset, length, true);
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    @DontInline
    private void sendQueued(Outbox outbox, long label, long envelope, Data data, long offset, long length) {
        Operation kept = spare.getAndSet(null);
        Operation operation = kept != null ? kept : new Operation();
        gate.enter();
        try {
            outbox.start(operation, label, envelope, data, offset, length, false);
        } catch (Throwable e) {
            gate.failAndExit(e);
            throw e;
        }
        waiting.awaitLocked(operation);
        DeviceException failure = Operations.failure(operation);
        spare.setRelease(operation);
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    @DontInline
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
        Outbox outbox = ((VirtualConnection) to).outbox();
        long label = Packet.label(source, signature);
        long envelope = Envelope.of(context, tag);
        gate.enter();
        try {
            if (!synchronous && outbox.tryEager(label, envelope, data, offset, length, false)) {
                outbox.endEager(operation);
            } else {
                outbox.start(operation, label, envelope, data, offset, length, synchronous);
            }
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    @Override
    @DontInline
    public final void startReceive(
            Operation operation,
            @Nullable Peer from,
            int context,
            int source,
            int tag,
            Data data,
            long offset,
            long capacity) {
        gate.enter();
        try {
            matcher.receive(operation, stateOf(from), Envelope.of(context, tag), source, data, offset, capacity);
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    @Override
    @DontInline
    public final void receive(
            Operation operation,
            @Nullable Peer from,
            int context,
            int source,
            int tag,
            Data data,
            long offset,
            long capacity) {
        gate.enter();
        try {
            matcher.receive(operation, stateOf(from), Envelope.of(context, tag), source, data, offset, capacity);
        } catch (Throwable e) {
            gate.failAndExit(e);
            throw e;
        }
        waiting.awaitLocked(operation);
    }

    @Override
    @DontInline
    public final void startProbe(
            Operation operation, @Nullable Peer from, int context, int source, int tag, boolean claim) {
        gate.enter();
        try {
            matcher.probe(operation, stateOf(from), Envelope.of(context, tag), source, claim);
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    @Override
    @DontInline
    public final boolean tryProbe(
            Operation operation, @Nullable Peer from, int context, int source, int tag, boolean claim) {
        long envelope = Envelope.of(context, tag);
        PeerState peer = stateOf(from);
        boolean answered;
        gate.enter();
        try {
            answered = matcher.isAnswered(peer, envelope, source)
                    || (poller.poll() && !gate.hasFailed() && matcher.isAnswered(peer, envelope, source));
            if (answered) {
                matcher.probe(operation, peer, envelope, source, claim);
            }
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
        waiting.onPolled(progress.completions().run() || answered);
        return answered;
    }

    @Override
    public final void startClaimed(Operation operation, Operation probe, Data data, long offset, long capacity) {
        gate.enter();
        try {
            matcher.receiveClaimed(operation, probe, data, offset, capacity);
            poller.runTasks();
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    @Override
    public final void cancel(Operation operation) {
        progress.exclusively(() -> {
            Object handle = Operations.handle(operation);
            if (handle instanceof Receive receive) {
                matcher.cancel(receive);
            } else if (handle instanceof Send send) {
                send.cancel();
            } else if (handle instanceof Outbox outbox && Operations.isDone(operation)) {
                outbox.cancelEnded(operation, Operations.serial(operation));
            }
        });
    }

    @Override
    public final void complete(Operation operation, @Nullable DeviceException failure) {
        gate.enterRegardless();
        try {
            progress.completions().end(operation, failure);
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    @Override
    @DontInline
    public final void await(Operation operation) {
        if (Operations.isPending(operation) || poller.isHoldingPackets()) {
            gate.enter();
            waiting.awaitLocked(operation);
        }
    }

    @Override
    public final int awaitAny(@Nullable Operation[] operations) {
        return waiting.awaitAny(operations);
    }

    @Override
    public final void progress() {
        waiting.progress();
    }

    @Override
    public final boolean linger(BooleanSupplier written) {
        return waiting.linger(written);
    }

    @Override
    public final long nowNs() {
        return progress.scheduler().nowNs();
    }

    @Override
    public final void revoke(int context, DeviceException reason) {
        progress.unconditionally(() -> matcher.revoke(context, reason));
    }

    @Override
    public final void recycle(int context) {
        progress.unconditionally(() -> matcher.recycle(context));
    }

    @Override
    public final void markServed(int context) {
        progress.exclusively(() -> matcher.markServed(context));
    }

    @Override
    public final void setSenders(Senders senders) {
        engine.stalls().setSenders(senders);
    }

    @Override
    public final void failWildcards(int context, DeviceException reason) {
        progress.unconditionally(() -> matcher.failWildcards(context, reason));
    }

    @Override
    public final void onFailure(Consumer<Peer> listener) {
        progress.exclusively(() -> engine.vcs().addFailureListener(listener));
    }

    @Override
    public final void fail(Throwable cause) {
        gate.fail(cause);
    }

    @Override
    public final Settings settings() {
        return engine.settings();
    }

    @Override
    public final Snapshot snapshot() {
        return progress.unconditionally(() -> Snapshots.of(engine.parts(), engine.vcs()));
    }

    /** See {@link ControlPlane#hold}. */
    public final void hold(Peer peer) {
        progress.unconditionally(() -> ((VirtualConnection) peer).closing().hold());
    }

    /** See {@link ControlPlane#release}. */
    public final void release(Peer peer, @Nullable Operation closed) {
        progress.unconditionally(() -> ((VirtualConnection) peer).closing().release(closed));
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
