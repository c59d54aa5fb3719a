package org.batonmpi.mpi.message;

import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/**
 * The point-to-point calls of one communicator. It checks every argument before the device sees it. The usual cases are
 * kept short enough to inline, and anything else goes through a method of its own.
 */
public final class Messenger {
    private final Channel channel;
    private final Device device;
    private final SendBuffer attachedBuffer;
    private final int size;

    /** The death of a member, which fails any-source receives until the program acknowledges it. */
    private volatile @Nullable DeviceException memberFailure;

    public Messenger(Channel channel, SendBuffer attachedBuffer) {
        this.attachedBuffer = attachedBuffer;
        this.channel = channel;
        this.device = channel.device();
        this.size = channel.size();
    }

    @DontInline
    public void send(@Nullable Object buffer, long offset, long count, Type type, int dest, int tag) {
        Data data = Buffers.source(buffer, offset, count, type, true);
        if (isUsual(dest, tag) && !type.isObject()) {
            long at = Buffers.position(data, offset, type);
            device.send(
                    channel.peer(dest),
                    channel.sendContext(dest),
                    channel.rank(),
                    tag,
                    type.code(),
                    data,
                    at,
                    count * type.size());
        } else {
            send(Payload.of(data, offset, count, type, false), dest, tag);
        }
    }

    void send(Payload payload, int dest, int tag) {
        if (checkDestination(dest, tag)) {
            device.send(
                    channel.peer(dest),
                    channel.sendContext(dest),
                    channel.rank(),
                    tag,
                    payload.code(),
                    payload.data(),
                    payload.position(),
                    payload.length());
        }
    }

    /** Starts a standard send. */
    @DontInline
    public void startSend(
            Operation operation, @Nullable Object buffer, long offset, long count, Type type, int dest, int tag) {
        Data data = Buffers.source(buffer, offset, count, type, false);
        if (isUsual(dest, tag) && !type.isObject()) {
            long at = Buffers.position(data, offset, type);
            device.startSend(
                    operation,
                    channel.peer(dest),
                    channel.sendContext(dest),
                    channel.rank(),
                    tag,
                    type.code(),
                    data,
                    at,
                    count * type.size(),
                    false);
        } else {
            startSend(operation, Payload.of(data, offset, count, type, false), dest, tag, false);
        }
    }

    /** Starts a send in any mode. It sends a copy if asked to. */
    public void startSend(
            Operation operation,
            @Nullable Object buffer,
            long offset,
            long count,
            Type type,
            int dest,
            int tag,
            SendMode mode,
            boolean copies) {
        Data data = Buffers.source(buffer, offset, count, type, false);
        Payload payload = Payload.of(data, offset, count, type, copies || mode == SendMode.BUFFERED);
        if (mode == SendMode.BUFFERED && checkDestination(dest, tag)) {
            attachedBuffer.send(this, payload, dest, tag);
            endAtOnce(operation);
        } else {
            startSend(operation, payload, dest, tag, mode == SendMode.SYNCHRONOUS);
        }
    }

    void startSend(Operation operation, Payload payload, int dest, int tag, boolean synchronous) {
        if (checkDestination(dest, tag)) {
            device.startSend(
                    operation,
                    channel.peer(dest),
                    channel.sendContext(dest),
                    channel.rank(),
                    tag,
                    payload.code(),
                    payload.data(),
                    payload.position(),
                    payload.length(),
                    synchronous);
        } else {
            endAtOnce(operation);
        }
    }

    public void receive(
            Operation operation, @Nullable Object buffer, long offset, long count, Type type, int source, int tag) {
        receiveInto(operation, Buffers.sink(buffer, offset, count, type, true), offset, count, type, source, tag);
    }

    @DontInline
    private void receiveInto(Operation operation, Data data, long offset, long count, Type type, int source, int tag) {
        long at = Buffers.position(data, offset, type);
        long capacity = Buffers.length(data, count, type);
        if (isUsual(source, tag)) {
            device.receive(operation, channel.peer(source), channel.receiveContext(), source, tag, data, at, capacity);
        } else {
            postUnusual(operation, data, at, capacity, source, tag);
            awaitOwn(operation);
        }
        conclude(operation, data, type);
    }

    /** Waits for an operation that the program has no request for, and so could not wait for again. */
    private void awaitOwn(Operation operation) {
        try {
            device.await(operation);
        } catch (Error e) {
            device.fail(e);
            throw e;
        }
    }

    private void conclude(Operation receive, @Nullable Data data, Type type) {
        try {
            if (data instanceof StagedData || ReceiveChecks.isInDoubt(receive, type)) {
                ReceiveChecks.finish(receive, data, type);
            }
            FreedReceives.deliver();
        } catch (Error e) {
            // The message has been taken, and cannot be put back.
            device.fail(e);
            throw e;
        }
    }

    /** Starts a receive. Returns the data if it must be passed to {@link ReceiveChecks#finish}. */
    public @Nullable StagedData startReceive(
            Operation operation, @Nullable Object buffer, long offset, long count, Type type, int source, int tag) {
        Data data = Buffers.sink(buffer, offset, count, type, false);
        post(operation, data, offset, count, type, source, tag);
        return data instanceof StagedData staged ? staged : null;
    }

    @DontInline
    private void post(Operation operation, Data data, long offset, long count, Type type, int source, int tag) {
        long at = Buffers.position(data, offset, type);
        long capacity = Buffers.length(data, count, type);
        if (isUsual(source, tag)) {
            device.startReceive(
                    operation, channel.peer(source), channel.receiveContext(), source, tag, data, at, capacity);
        } else {
            postUnusual(operation, data, at, capacity, source, tag);
        }
    }

    @DontInline
    private void postUnusual(Operation operation, Data data, long at, long capacity, int source, int tag) {
        if (checkSource(source, tag)) {
            device.startReceive(operation, from(source), channel.receiveContext(), source, tag, data, at, capacity);
            failIfMemberFailed(source);
        } else {
            endAtOnce(operation);
        }
    }

    /** Sends and receives at once. If both use the same place in one buffer, it sends a copy. */
    @DontInline
    public void exchange(
            Operation receive,
            @Nullable Object sendBuffer,
            long sendOffset,
            long sendCount,
            Type sendType,
            int dest,
            int sendTag,
            @Nullable Object buffer,
            long offset,
            long count,
            Type type,
            int source,
            int tag) {
        boolean sends = checkDestination(dest, sendTag);
        checkSource(source, tag);
        Data outgoing = Buffers.source(sendBuffer, sendOffset, sendCount, sendType, true);
        Data data = Buffers.sink(buffer, offset, count, type, false);
        if (!sends || trySend(outgoing, sendOffset, sendCount, sendType, dest, sendTag)) {
            try {
                receiveInto(receive, data, offset, count, type, source, tag);
            } catch (Error e) {
                // The call has sent, and cannot be made again.
                device.fail(e);
                throw e;
            }
            return;
        }
        Payload payload =
                Payload.of(outgoing, sendOffset, sendCount, sendType, sendBuffer == buffer && sendOffset == offset);
        post(receive, data, offset, count, type, source, tag);
        sendBeside(receive, payload, dest, sendTag);
        conclude(receive, data, type);
    }

    /** Sends to a rank that has been checked, if that needs no waiting. */
    private boolean trySend(Data data, long offset, long count, Type type, int dest, int tag) {
        return !type.isObject()
                && device.trySend(
                        channel.peer(dest),
                        channel.sendContext(dest),
                        channel.rank(),
                        tag,
                        type.code(),
                        data,
                        Buffers.position(data, offset, type),
                        count * type.size());
    }

    /** Sends while a receive is posted, and then waits for that. */
    @DontInline
    private void sendBeside(Operation receive, Payload payload, int dest, int sendTag) {
        try {
            send(payload, dest, sendTag);
        } catch (RuntimeException e) {
            // The receive must not write to the buffer after this call has thrown.
            withdraw(receive);
            throw e;
        } catch (Error e) {
            device.fail(e);
            throw e;
        }
        awaitOwn(receive);
    }

    private void withdraw(Operation receive) {
        try {
            device.cancel(receive);
        } catch (Error e) {
            device.fail(e);
            throw e;
        }
        awaitOwn(receive);
    }

    /** Waits for a message. */
    @DontInline
    public void probe(Operation operation, int source, int tag, boolean claim) {
        if (checkSource(source, tag)) {
            device.startProbe(operation, from(source), channel.receiveContext(), source, tag, claim);
            failIfMemberFailed(source);
            awaitOwn(operation);
            Checks.succeeded(operation);
            FreedReceives.deliver();
        } else {
            endAtOnce(operation);
        }
    }

    /** Tells whether a message is there. */
    @DontInline
    public boolean tryProbe(Operation operation, int source, int tag, boolean claim) {
        if (!checkSource(source, tag)) {
            endAtOnce(operation);
            return true;
        }
        boolean found = device.tryProbe(operation, from(source), channel.receiveContext(), source, tag, claim);
        FreedReceives.deliver();
        if (found) {
            Checks.succeeded(operation);
            return true;
        }
        DeviceException reason = memberFailure;
        if (reason != null && source == Device.ANY) {
            throw reason;
        }
        return false;
    }

    /** Starts to receive the message that a probe claimed. Returns the data if it must be passed to {@link ReceiveChecks#finish}. */
    public @Nullable StagedData startClaimed(
            Operation operation, Operation probe, @Nullable Object buffer, long count, Type type) {
        Data data = Buffers.sink(buffer, 0, count, type, false);
        if (Operations.source(probe) == Constants.PROC_NULL) {
            endAtOnce(operation);
        } else {
            device.startClaimed(
                    operation, probe, data, Buffers.position(data, 0, type), Buffers.length(data, count, type));
        }
        return data instanceof StagedData staged ? staged : null;
    }

    /** Fails the any-source receives, since the dead member may be the one that they wait for. */
    public void onMemberFailed(DeviceException reason) {
        memberFailure = reason;
        device.failWildcards(channel.receiveContext(), reason);
    }

    public void acknowledgeFailures() {
        memberFailure = null;
    }

    /** Comes after posting, so that a death at the same moment is seen either here or by {@link #onMemberFailed}. */
    @DontInline
    private void failIfMemberFailed(int source) {
        DeviceException reason = memberFailure;
        if (reason != null && source == Device.ANY) {
            device.failWildcards(channel.receiveContext(), reason);
        }
    }

    private boolean isUsual(int rank, int tag) {
        return (rank | tag) >= 0 && rank < size && channel.failure() == null;
    }

    /** Returns false for {@code PROC_NULL}. */
    public boolean checkDestination(int dest, int tag) {
        return check("the destination", dest, false, tag, false);
    }

    /** Returns false for {@code PROC_NULL}. */
    public boolean checkSource(int source, int tag) {
        return check("the source", source, source == Device.ANY, tag, tag == Device.ANY);
    }

    @DontInline
    private boolean check(String role, int rank, boolean anyRank, int tag, boolean anyTag) {
        if (!anyTag) {
            Checks.tag(tag);
        }
        if (!anyRank && rank != Constants.PROC_NULL) {
            Checks.rank(role, rank, size);
        }
        DeviceException revoked = channel.failure();
        if (revoked != null) {
            throw revoked;
        }
        return rank != Constants.PROC_NULL;
    }

    private @Nullable Peer from(int source) {
        return source == Device.ANY ? null : channel.peer(source);
    }

    private static void endAtOnce(Operation operation) {
        Operations.begin(operation);
        Operations.setHandle(operation, null, 0);
        Operations.setResult(operation, Constants.PROC_NULL, Device.ANY, 0);
        Operations.end(operation);
    }
}
