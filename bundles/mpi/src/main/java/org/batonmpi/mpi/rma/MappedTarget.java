package org.batonmpi.mpi.rma;

import java.lang.invoke.VarHandle;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.FetchAndAdd;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** A window that lies in this process's address space. Every operation is complete when it returns. */
final class MappedTarget extends Target {
    final Data memory;
    private final LockWords lockWords;
    private final AtomicUpdater updater = new AtomicUpdater();

    MappedTarget(Channel channel, int rank, long bytes, long unit, Data memory, LockWords lockWords) {
        super(channel, rank, bytes, unit);
        this.memory = memory;
        this.lockWords = lockWords;
    }

    private Data view(long place, Type type) {
        return type.isContiguous() ? memory : Buffers.view(memory, place, type);
    }

    private long position(Data view, long place, Type type) {
        return type.isContiguous() ? place + type.trueLb() : Buffers.position(view, 0, place, type);
    }

    @Override
    void put(Data origin, long originAt, long place, Type type, long length) {
        Data view = view(place, type);
        Buffers.copy(origin, originAt, view, position(view, place, type), length);
    }

    @Override
    void get(Data result, long resultAt, long place, Type type, long length, @Nullable Operation request) {
        Data view = view(place, type);
        Buffers.copy(view, position(view, place, type), result, resultAt, length);
        complete(request);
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
        Data view = view(place, op.type());
        long at = position(view, place, op.type());
        lockWords.enter();
        try {
            updater.accumulate(op, origin, originAt, view, at, result, resultAt, length);
        } finally {
            lockWords.leave();
        }
        complete(request);
    }

    /** Fetches a counter and adds to it. Returns false, having done nothing, unless all is plainly in order. */
    boolean tryFetchAndAdd(@Nullable Object origin, @Nullable Object result, Type type, long disp) {
        int width = (int) type.size();
        long place = disp * unit;
        Data amount = FetchAndAdd.tryOpen(origin, type);
        Data fetched = FetchAndAdd.tryOpen(result, type);
        if (amount == null
                || fetched == null
                || (disp | unit) >>> 31 != 0
                || place + width > bytes
                || !FetchAndAdd.isReachable(memory, place, width)) {
            return false;
        }
        lockWords.enter();
        try {
            FetchAndAdd.add(amount, 0, memory, place, fetched, width);
        } finally {
            lockWords.leave();
        }
        return true;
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
        lockWords.enter();
        try {
            updater.compareAndSwap(value, valueAt, expected, expectedAt, memory, place, result, resultAt, length);
        } finally {
            lockWords.leave();
        }
    }

    /** The loads that made up earlier accesses must not pass later ones, nor be merged with them. */
    @Override
    void flushLocal() {
        VarHandle.acquireFence();
    }

    @Override
    void startFlush() {
        VarHandle.fullFence();
    }

    @Override
    long add(int word, long amount) {
        return lockWords.add(word, amount);
    }

    @Override
    void markAbandoned(long holder) {
        lockWords.abandon(holder);
    }

    @Override
    long releases() {
        return lockWords.releases();
    }
}
