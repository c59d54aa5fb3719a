package org.batonmpi.mpi.rma;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Objects;
import org.batonmpi.mpi.comm.Channel;
import org.batonmpi.mpi.data.Buffers;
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
 */
final class Server extends Operation {
    private static final Builtin[] OPS = Builtin.values();

    private final Channel channel;
    private final Regions regions;
    private final Control control;
    private final Updater updater = new Updater();
    private final MemorySegment message = Buffers.allocate(Wire.MAX_REQUEST_BYTES);
    private final Data messageData = Data.of(message);
    private final Data scattered = Data.of(Buffers.allocate(Wire.SCATTERED_PIECE_BYTES));
    private final @Nullable Reduction[] reductions = new Reduction[OPS.length * Wire.TYPES.size()];
    private final ArrayDeque<Answer> answers = new ArrayDeque<>();
    private final BitSet refused = new BitSet();
    private @Nullable DeviceException lastFailure;
    private boolean closed;

    private static final class Answer extends Operation {
        Data data = Data.EMPTY;
    }

    Server(Channel channel, Regions regions, Control control) {
        super(true);
        this.channel = channel;
        this.regions = regions;
        this.control = control;
    }

    synchronized void listen() {
        if (!closed) {
            channel.device()
                    .startReceive(
                            this,
                            null,
                            channel.receiveContext(),
                            Device.ANY,
                            Wire.REQUEST_TAG,
                            messageData,
                            0,
                            Wire.MAX_REQUEST_BYTES);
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
            serve(Operations.source(this));
            listen();
        } else if (failure != null && failure.kind() == DeviceException.Kind.PROCESS_FAILED && failure != lastFailure) {
            // One origin has died. The same failure again would mean that the context is shut.
            lastFailure = failure;
            listen();
        }
    }

    private void serve(int origin) {
        byte kind = message.get(ValueLayout.JAVA_BYTE, Wire.KIND);
        long length = message.get(Wire.LONG, Wire.LENGTH);
        if (kind == Wire.ADD) {
            Answer answer = answer(Wire.STATUS_BYTES);
            MemorySegment status = Objects.requireNonNull(answer.data.segment());
            status.set(Wire.LONG, 0, control.add(message.get(ValueLayout.JAVA_BYTE, Wire.OP), length));
            status.set(Wire.LONG, Long.BYTES, control.releases());
            status.set(Wire.LONG, 2 * Long.BYTES, refused.get(origin) ? 1 : 0);
            refused.clear(origin);
            send(answer, origin, Wire.STATUS_BYTES);
            return;
        }
        Answer answer = kind == Wire.PUT || kind == Wire.ACCUMULATE ? null : answer(length);
        try {
            access(kind, length, answer == null ? null : answer.data);
        } catch (IndexOutOfBoundsException | DataException e) {
            length = 0;
            if (answer == null) {
                refused.set(origin);
            }
        }
        if (answer != null) {
            send(answer, origin, length);
        }
    }

    private void access(byte kind, long length, @Nullable Data result) {
        int runs = message.get(ValueLayout.JAVA_INT_UNALIGNED, Wire.RUNS);
        long operandAt = Wire.HEADER_BYTES + (long) runs * Wire.RUN_BYTES;
        if (kind == Wire.PUT || kind == Wire.GET) {
            copyRuns(runs, result == null ? messageData : result, result == null ? operandAt : 0, kind == Wire.PUT);
            return;
        }
        control.enter();
        try {
            if (runs == 1) {
                long place = message.get(Wire.LONG, Wire.HEADER_BYTES);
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
            control.leave();
        }
    }

    private void update(byte kind, long operandAt, Data target, long at, @Nullable Data result, long length) {
        if (kind == Wire.COMPARE_AND_SWAP && result != null) {
            updater.compareAndSwap(
                    messageData, operandAt, messageData, operandAt + length, target, at, result, 0, length);
        } else {
            updater.accumulate(reduction(), messageData, operandAt, target, at, result, 0, length);
        }
    }

    private void copyRuns(int runs, Data packed, long packedAt, boolean writes) {
        for (long at = Wire.HEADER_BYTES; runs-- > 0; at += Wire.RUN_BYTES) {
            long place = message.get(Wire.LONG, at);
            long bytes = message.get(Wire.LONG, at + Long.BYTES);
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
        int op = message.get(ValueLayout.JAVA_BYTE, Wire.OP);
        int type = message.get(ValueLayout.JAVA_BYTE, Wire.TYPE);
        Reduction reduction = reductions[type * OPS.length + op];
        if (reduction == null) {
            reduction = OPS[op].on(Wire.TYPES.get(type));
            reductions[type * OPS.length + op] = reduction;
        }
        return reduction;
    }

    /** Returns an answer with so much room: the oldest, if it has been sent. */
    private Answer answer(long bytes) {
        Answer answer =
                answers.isEmpty() || Operations.isPending(answers.getFirst()) ? new Answer() : answers.removeFirst();
        if (Objects.requireNonNull(answer.data.segment()).byteSize() < bytes) {
            answer.data = Data.of(Buffers.allocate(bytes));
        }
        answers.addLast(answer);
        return answer;
    }

    private void send(Answer answer, int origin, long bytes) {
        channel.device()
                .startSend(
                        answer,
                        channel.peer(origin),
                        channel.sendContext(origin),
                        channel.rank(),
                        Wire.ANSWER_TAG,
                        Device.NO_SIGNATURE,
                        answer.data,
                        0,
                        bytes,
                        false);
    }
}
