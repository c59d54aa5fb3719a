package org.batonmpi.mpi.rma;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.locks.ReentrantLock;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** A window that is reached by asking its owner's {@link WindowServer}. Operands are copied before a call returns. */
final class MessageTarget extends Target implements Type.RunSink {
    private final ReentrantLock lock = new ReentrantLock();
    private final PendingReplies replies;
    private final MemorySegment status = Buffers.allocate(WindowProtocol.STATUS_BYTES);
    private final Data statusData = Data.of(status);
    private MemorySegment message = Buffers.allocate(256);
    private Data messageData = Data.of(message);
    private int runs;
    private long origin;

    /** Whether there are writes that the target has not been asked to confirm. */
    private boolean unconfirmed;

    private boolean statusExpected;

    /** The lock's releases, from a reply that nobody has looked at. */
    private boolean releasesFresh;

    MessageTarget(Channel channel, int rank, long bytes, long unit) {
        super(channel, rank, bytes, unit);
        this.replies = new PendingReplies(channel, rank);
    }

    @Override
    void put(Data origin, long originAt, long place, Type type, long length) {
        request(WindowProtocol.PUT, null, origin, originAt, null, 0, place, type, length, null);
    }

    @Override
    void get(Data result, long resultAt, long place, Type type, long length, @Nullable Operation request) {
        request(WindowProtocol.GET, null, null, 0, result, resultAt, place, type, length, request);
    }

    @Override
    void accumulate(
            Reduction op,
            Data origin,
            long originAt,
            @Nullable Data result,
            long resultAt,
            long place,
            long length,
            @Nullable Operation request) {
        byte kind = result == null ? WindowProtocol.ACCUMULATE : WindowProtocol.GET_ACCUMULATE;
        Data operand = op.builtin() == Builtin.NO_OP ? null : origin;
        request(kind, op.builtin(), operand, originAt, result, resultAt, place, op.type(), length, request);
    }

    private void request(
            byte kind,
            @Nullable Builtin op,
            @Nullable Data operand,
            long operandAt,
            @Nullable Data result,
            long resultAt,
            long place,
            Type type,
            long length,
            @Nullable Operation request) {
        PendingReplies.Countdown countdown =
                request == null ? null : new PendingReplies.Countdown(channel.device(), request);
        long most = type.isContiguous() ? WindowProtocol.PIECE_BYTES : WindowProtocol.SCATTERED_PIECE_BYTES;
        lock.lock();
        try {
            for (long done = 0; done < length; done += most) {
                long piece = Math.min(most, length - done);
                runs = 0;
                origin = place;
                if (type.isContiguous()) {
                    run(type.trueLb() + done, piece);
                } else {
                    type.runs(done, piece, this);
                }
                long end = operand == null ? runsEnd() : append(runsEnd(), operand, operandAt + done, piece);
                if (op != null) {
                    message.set(ValueLayout.JAVA_BYTE, WindowProtocol.OP, (byte) op.ordinal());
                    message.set(ValueLayout.JAVA_BYTE, WindowProtocol.TYPE, WindowProtocol.numberOf(type));
                }
                if (result != null) {
                    replies.expect(result, resultAt + done, piece, countdown);
                } else {
                    unconfirmed = true;
                }
                send(kind, piece, end, result != null);
            }
        } finally {
            lock.unlock();
        }
        if (countdown != null) {
            countdown.arrive();
        }
    }

    @Override
    void compareAndSwap(
            Data value,
            long valueAt,
            Data expected,
            long expectedAt,
            Data result,
            long resultAt,
            long place,
            long length) {
        lock.lock();
        try {
            runs = 0;
            origin = place;
            run(0, length);
            long end = append(append(runsEnd(), value, valueAt, length), expected, expectedAt, length);
            replies.expect(result, resultAt, length, null);
            send(WindowProtocol.COMPARE_AND_SWAP, length, end, true);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void run(long displacement, long length) {
        long at = runsEnd();
        reserve(at + WindowProtocol.RUN_BYTES);
        message.set(WindowProtocol.LONG, at, origin + displacement);
        message.set(WindowProtocol.LONG, at + Long.BYTES, length);
        runs++;
    }

    private long runsEnd() {
        return WindowProtocol.HEADER_BYTES + (long) runs * WindowProtocol.RUN_BYTES;
    }

    private long append(long end, Data data, long at, long length) {
        reserve(end + length);
        data.copyTo(at, message, end, length);
        return end + length;
    }

    private void reserve(long length) {
        if (length > message.byteSize()) {
            MemorySegment larger = Buffers.allocate(Math.min(2 * length, WindowProtocol.MAX_REQUEST_BYTES))
                    .copyFrom(message);
            messageData = Data.of(larger);
            message = larger;
        }
    }

    /** Sends the request. If it is answered, the receive for that has just been posted. */
    private void send(byte kind, long length, long end, boolean answered) {
        try {
            send(kind, length, end);
        } catch (RuntimeException | Error e) {
            if (answered) {
                replies.withdraw();
            }
            throw e;
        }
    }

    private void send(byte kind, long length, long end) {
        message.set(ValueLayout.JAVA_BYTE, WindowProtocol.KIND, kind);
        message.set(ValueLayout.JAVA_INT_UNALIGNED, WindowProtocol.RUNS, runs);
        message.set(WindowProtocol.LONG, WindowProtocol.LENGTH, length);
        channel.device()
                .send(
                        channel.peer(rank),
                        channel.sendContext(rank),
                        channel.rank(),
                        WindowProtocol.REQUEST_TAG,
                        Device.NO_SIGNATURE,
                        messageData,
                        0,
                        end);
    }

    @Override
    void startFlush() {
        lock.lock();
        try {
            if (unconfirmed) {
                startAdd(LockWords.RELEASES, 0);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Sends the request whatever became of earlier ones, since it may give back a lock. */
    private void startAdd(int word, long amount) {
        if (statusExpected) {
            awaitReplies();
        }
        runs = 0;
        message.set(ValueLayout.JAVA_BYTE, WindowProtocol.OP, (byte) word);
        status.set(WindowProtocol.LONG, 2 * Long.BYTES, 0);
        replies.expectStatus(statusData);
        send(WindowProtocol.ADD, amount, WindowProtocol.HEADER_BYTES, true);
        statusExpected = true;
        unconfirmed = false;
    }

    private void awaitReplies() {
        replies.awaitAll();
        if (statusExpected) {
            statusExpected = false;
            replies.onRefusal((int) status.get(WindowProtocol.LONG, 2 * Long.BYTES));
        }
    }

    @Override
    void flushLocal() {
        lock.lock();
        try {
            awaitReplies();
            replies.check();
        } finally {
            lock.unlock();
        }
    }

    @Override
    long add(int word, long amount) {
        lock.lock();
        try {
            startAdd(word, amount);
            flushLocal();
            releasesFresh = word == LockWords.REQUESTS;
            return status.get(WindowProtocol.LONG, 0);
        } finally {
            lock.unlock();
        }
    }

    @Override
    void markAbandoned(long holder) {
        lock.lock();
        try {
            runs = 0;
            send(WindowProtocol.ABANDON, holder, WindowProtocol.HEADER_BYTES);
        } finally {
            lock.unlock();
        }
    }

    @Override
    long releases() {
        lock.lock();
        try {
            if (!releasesFresh) {
                add(LockWords.RELEASES, 0);
            }
            releasesFresh = false;
            return status.get(WindowProtocol.LONG, Long.BYTES);
        } finally {
            lock.unlock();
        }
    }
}
