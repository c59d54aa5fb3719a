package org.batonmpi.mpi.rma;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * Serves the requests of origins that cannot map this rank's window. It is a standing receive whose continuation
 * handles one request and receives the next, so it runs while the program computes, and in each origin's order. The
 * device delivers every message once, whatever happens to the route, so no update is made twice.
 *
 * <p>An access that cannot be made is refused, and its origin is told why. What cannot even be refused escapes to the
 * device, which ends the session.
 */
final class WindowServer extends Operation {
    private static final Builtin[] OPS = Builtin.values();

    private final Channel channel;
    private final Regions regions;
    private final LockWords lockWords;
    private final AtomicUpdater updater = new AtomicUpdater();
    private final MemorySegment message = Buffers.allocate(WindowProtocol.MAX_REQUEST_BYTES);
    private final Data messageData = Data.of(message);
    private final Data scattered = Data.of(Buffers.allocate(WindowProtocol.SCATTERED_PIECE_BYTES));
    private final @Nullable Reduction[] reductions = new Reduction[OPS.length * WindowProtocol.TYPES.size()];
    private final ArrayDeque<Reply> replies = new ArrayDeque<>();

    /** For each origin, the error class of a refused write that it has not heard of, or zero. */
    private final byte[] refusals;

    private @Nullable DeviceException lastFailure;
    private boolean closed;

    private static final class Reply extends Operation {
        Data data = Data.EMPTY;
    }

    WindowServer(Channel channel, Regions regions, LockWords lockWords) {
        super(true);
        this.channel = channel;
        this.regions = regions;
        this.lockWords = lockWords;
        this.refusals = new byte[channel.size()];
        // With this one at hand, a full heap seldom stands in the way of a refusal or a lock.
        reply(WindowProtocol.STATUS_BYTES);
    }

    synchronized void listen() {
        if (!closed) {
            channel.device()
                    .startReceive(
                            this,
                            null,
                            channel.receiveContext(),
                            Device.ANY,
                            WindowProtocol.REQUEST_TAG,
                            messageData,
                            0,
                            WindowProtocol.MAX_REQUEST_BYTES);
        }
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        if (Operations.isPending(this)) {
            channel.device().cancel(this);
        }
    }

    @Override
    protected void onDone() {
        DeviceException failure = Operations.failure(this);
        if (failure == null && !Operations.isCancelled(this)) {
            serveUnlessClosed(Operations.source(this));
            listen();
        } else if (failure != null && failure.kind() == DeviceException.Kind.PROCESS_FAILED && failure != lastFailure) {
            // One origin has died. The same failure again would mean that the context is shut.
            lastFailure = failure;
            listen();
        }
    }

    private void serveUnlessClosed(int origin) {
        try {
            serve(origin);
        } catch (IllegalStateException e) {
            // A window whose end has failed releases its memory with requests still on their way.
            synchronized (this) {
                if (!closed) {
                    throw e;
                }
            }
        }
    }

    private void serve(int origin) {
        byte kind = message.get(ValueLayout.JAVA_BYTE, WindowProtocol.KIND);
        long length = message.get(WindowProtocol.LONG, WindowProtocol.LENGTH);
        if (kind == WindowProtocol.ADD) {
            Reply reply = reply(WindowProtocol.STATUS_BYTES);
            MemorySegment status = Objects.requireNonNull(reply.data.segment());
            status.set(
                    WindowProtocol.LONG,
                    0,
                    lockWords.add(message.get(ValueLayout.JAVA_BYTE, WindowProtocol.OP), length));
            status.set(WindowProtocol.LONG, Long.BYTES, lockWords.releases());
            status.set(WindowProtocol.LONG, 2 * Long.BYTES, refusals[origin]);
            refusals[origin] = 0;
            send(reply, origin, WindowProtocol.STATUS_BYTES, ErrorClass.SUCCESS);
            return;
        }
        if (kind == WindowProtocol.ABANDON) {
            lockWords.abandon(length);
            return;
        }
        boolean reads = kind != WindowProtocol.PUT && kind != WindowProtocol.ACCUMULATE;
        Reply reply = null;
        int refusal = ErrorClass.SUCCESS;
        try {
            reply = reads ? reply(length) : null;
            access(kind, length, reply == null ? null : reply.data);
        } catch (IndexOutOfBoundsException | IllegalStateException | DataException e) {
            refusal = ErrorClass.RMA_RANGE;
        } catch (OutOfMemoryError e) {
            refusal = ErrorClass.NO_MEM;
        } catch (MPIException e) {
            if (e.getErrorClass() != ErrorClass.NO_MEM) {
                throw e;
            }
            refusal = ErrorClass.NO_MEM;
        }
        if (reads) {
            send(reply != null ? reply : reply(0), origin, refusal == ErrorClass.SUCCESS ? length : 0, refusal);
        } else if (refusal != ErrorClass.SUCCESS) {
            refusals[origin] = (byte) refusal;
        }
    }

    private void access(byte kind, long length, @Nullable Data result) {
        int runs = message.get(ValueLayout.JAVA_INT_UNALIGNED, WindowProtocol.RUNS);
        long operandAt = WindowProtocol.HEADER_BYTES + (long) runs * WindowProtocol.RUN_BYTES;
        if (kind == WindowProtocol.PUT || kind == WindowProtocol.GET) {
            copyRuns(
                    runs,
                    result == null ? messageData : result,
                    result == null ? operandAt : 0,
                    kind == WindowProtocol.PUT);
            return;
        }
        lockWords.enter();
        try {
            if (runs == 1) {
                long place = message.get(WindowProtocol.LONG, WindowProtocol.HEADER_BYTES);
                Regions.Region region = regions.find(place, length);
                update(kind, operandAt, region.memory(), place - region.place(), result, length);
            } else {
                copyRuns(runs, scattered, 0, false);
                update(kind, operandAt, scattered, 0, result, length);
                if (reduction().builtin() != Builtin.NO_OP) {
                    copyRuns(runs, scattered, 0, true);
                }
            }
        } finally {
            lockWords.leave();
        }
    }

    private void update(byte kind, long operandAt, Data target, long at, @Nullable Data result, long length) {
        if (kind == WindowProtocol.COMPARE_AND_SWAP && result != null) {
            updater.compareAndSwap(
                    messageData, operandAt, messageData, operandAt + length, target, at, result, 0, length);
        } else {
            updater.accumulate(reduction(), messageData, operandAt, target, at, result, 0, length);
        }
    }

    private void copyRuns(int runs, Data packed, long packedAt, boolean writes) {
        for (long at = WindowProtocol.HEADER_BYTES; runs-- > 0; at += WindowProtocol.RUN_BYTES) {
            long place = message.get(WindowProtocol.LONG, at);
            long bytes = message.get(WindowProtocol.LONG, at + Long.BYTES);
            Regions.Region region = regions.find(place, bytes);
            if (writes) {
                Buffers.copy(packed, packedAt, region.memory(), place - region.place(), bytes);
            } else {
                Buffers.copy(region.memory(), place - region.place(), packed, packedAt, bytes);
            }
            packedAt += bytes;
        }
    }

    private Reduction reduction() {
        int op = message.get(ValueLayout.JAVA_BYTE, WindowProtocol.OP);
        int type = message.get(ValueLayout.JAVA_BYTE, WindowProtocol.TYPE);
        Reduction reduction = reductions[type * OPS.length + op];
        if (reduction == null) {
            reduction = OPS[op].on(WindowProtocol.TYPES.get(type));
            reductions[type * OPS.length + op] = reduction;
        }
        return reduction;
    }

    /** Returns a reply with so much room: the oldest, if it has been sent. If it throws, no reply is lost. */
    private Reply reply(long bytes) {
        boolean reuses = !replies.isEmpty() && !Operations.isPending(replies.getFirst());
        Reply reply = reuses ? replies.getFirst() : new Reply();
        if (Objects.requireNonNull(reply.data.segment()).byteSize() < bytes) {
            reply.data = Data.of(Buffers.allocate(bytes));
        }
        if (reuses) {
            replies.removeFirst();
        }
        replies.addLast(reply);
        return reply;
    }

    private void send(Reply reply, int origin, long bytes, int errorClass) {
        channel.device()
                .startSend(
                        reply,
                        channel.peer(origin),
                        channel.sendContext(origin),
                        channel.rank(),
                        WindowProtocol.REPLY_TAG,
                        errorClass,
                        reply.data,
                        0,
                        bytes,
                        false);
    }
}
