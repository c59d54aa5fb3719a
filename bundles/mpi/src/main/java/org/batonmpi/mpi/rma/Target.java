package org.batonmpi.mpi.rma;

import java.util.concurrent.locks.LockSupport;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/**
 * One rank's window, as an origin reaches it. A place is a byte of the window, where the first item of the target's
 * datatype lies; the caller has checked the range. A request, if given, is completed when the origin's buffers are.
 */
abstract sealed class Target permits MappedTarget, MessageTarget {
    /** What {@link #acquire} returns in place of a rank when this process has the lock. */
    static final int GRANTED = -1;

    private static final long READER = 1L << 32;
    private static final long WRITER = 1;
    private static final long POLL_NANOS = 2_000_000;
    private static final long NAP_NANOS = 200_000;

    final Channel channel;
    final int rank;
    final long bytes;
    final long unit;

    /** Whether the program holds its lock, by {@code lock}. */
    volatile boolean locked;

    /** Whether the access epoch that {@code start} began includes it. */
    boolean started;

    /** What this process has added to the lock's requests, and not yet to its releases. */
    private volatile long held;

    Target(Channel channel, int rank, long bytes, long unit) {
        this.channel = channel;
        this.rank = rank;
        this.bytes = bytes;
        this.unit = unit;
    }

    abstract void put(Data origin, long originAt, long place, Type type, long length);

    abstract void get(Data result, long resultAt, long place, Type type, long length, @Nullable Operation request);

    abstract void accumulate(
            Reduction op,
            Data origin,
            long originAt,
            @Nullable Data result,
            long resultAt,
            long place,
            long length,
            @Nullable Operation request);

    abstract void compareAndSwap(
            Data value,
            long valueAt,
            Data expected,
            long expectedAt,
            Data result,
            long resultAt,
            long place,
            long length);

    /** Waits until the origin's buffers are free. */
    abstract void flushLocal();

    /** Asks the target to confirm what has been done so far; {@link #flushLocal} then waits for that. */
    abstract void startFlush();

    /** Adds to a word of {@link LockWords}, after all that has been done so far, and returns what it held. */
    abstract long add(int word, long amount);

    abstract long releases();

    /** Sets {@link LockWords#ABANDONED}, without waiting for the target. */
    abstract void markAbandoned(long holder);

    final void flush() {
        startFlush();
        flushLocal();
    }

    /**
     * Takes the window's lock. Requests are served in the order of their tickets, so nobody starves.
     *
     * @return {@link #GRANTED}, or the rank in {@code Finalize} whose hold on the lock this request would wait for
     */
    final int acquire(boolean exclusive) {
        long ticket = add(LockWords.REQUESTS, exclusive ? WRITER : READER);
        // A writer waits for everyone before it, and a reader for the writers.
        long mask = exclusive ? -1 : READER - 1;
        long since = 0;
        while (((releases() ^ ticket) & mask) != 0) {
            since = since == 0 ? channel.device().nowNs() : since;
            channel.device().progress();
            if (channel.device().nowNs() - since > POLL_NANOS) {
                long holder = add(LockWords.ABANDONED, 0);
                if (holder != 0) {
                    // Behind a reader that stays, no writer can ever have the lock, so other readers need not queue.
                    // They count no release, which a writer ahead of them could take for that reader's.
                    return holder < 0 && !exclusive ? GRANTED : (int) Math.abs(holder) - 1;
                }
                nap();
            }
        }
        held = exclusive ? WRITER : READER;
        return GRANTED;
    }

    /** If this process holds the lock, tells those who wait for it that it will never be given back. */
    final void abandon() {
        long amount = held;
        if (amount != 0) {
            markAbandoned(amount == WRITER ? channel.rank() + 1L : -(channel.rank() + 1L));
        }
    }

    private void nap() {
        for (int member = 0; member < channel.size(); member++) {
            DeviceException death = channel.peer(member).failure();
            if (death != null) {
                throw death;
            }
        }
        boolean interrupted = Thread.interrupted();
        LockSupport.parkNanos(NAP_NANOS);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Completes what has been done so far, and gives the lock back if this process took it. */
    final void release() {
        long amount = held;
        held = 0;
        if (amount != 0) {
            add(LockWords.RELEASES, amount);
        } else {
            flush();
        }
    }

    final void complete(@Nullable Operation request) {
        if (request != null) {
            channel.device().complete(request, null);
        }
    }
}
