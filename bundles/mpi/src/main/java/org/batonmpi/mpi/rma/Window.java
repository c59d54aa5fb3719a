package org.batonmpi.mpi.rma;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.collective.CollectiveState;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.data.TypeBuilder;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** A window underneath: it checks each access and hands it to the target. A request, if given, must be pending. */
public final class Window {

    private final Device device;
    private final WindowMemory memory;
    private final Regions regions;
    private final TargetTable targetTable;
    private final WindowServer server;
    private final Epochs epochs;

    /**
     * Makes one, collectively, on a communicator that nothing else uses.
     *
     * @param buffer this rank's memory; null to have the bytes allocated or, with none, for a dynamic window
     * @param shared whether the ranks of a host must map each other's memory, even if the user asked for a network
     */
    public Window(
            Communicator communicator,
            @Nullable Object buffer,
            long bytes,
            long unit,
            boolean noLocks,
            boolean shared) {
        Channel channel = communicator.served();
        CollectiveState state = communicator.collectiveState();
        this.device = communicator.device();
        this.memory = new WindowMemory(buffer, bytes);
        try {
            this.targetTable = new TargetTable(state, channel, memory, unit, noLocks, shared);
            this.regions = new Regions(targetTable.own);
            this.epochs = new Epochs(state, communicator, targetTable);
            this.server = new WindowServer(channel, regions, targetTable.lockWords);
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
        server.listen();
        communicator.setOnSessionClose(epochs::abandonLocks);
    }

    public Epochs epochs() {
        return epochs;
    }

    public void attach(Object buffer, long bytes) {
        regions.attach(buffer, bytes);
    }

    public void detach(Object buffer) {
        regions.detach(buffer);
    }

    public long placeOf(Object buffer) {
        return regions.placeOf(buffer);
    }

    /** Returns a rank's memory, for loads and stores. */
    public MemorySegment memoryOf(int rank) {
        Target target = targetTable.target(rank);
        if (target.bytes == 0) {
            return Arena.ofAuto().allocate(0);
        }
        if (target instanceof MappedTarget mapped && mapped.memory.segment() != null) {
            // The window's own segments are exact, and must be handed out as they are: see WatchedArena.
            MemorySegment whole = mapped.memory.segment();
            return whole.byteSize() == mapped.bytes ? whole : whole.asSlice(0, mapped.bytes);
        }
        throw new MPIException(
                ErrorClass.RMA_FLAVOR, "rank " + rank + "'s window is not in memory that this rank can map");
    }

    /** Throws if an epoch is open that {@link #close} would not end. */
    public void checkIdle() {
        epochs.checkIdle("free");
        epochs.checkNotExposed("free");
    }

    /** Ends it, collectively. Even if that fails, it releases the memory that it allocated and unmaps the peers'. */
    public void close() {
        try {
            epochs.fence(true);
        } finally {
            server.close();
            memory.close();
        }
    }

    public void put(
            @Nullable Object origin, long count, Type type, int rank, long disp, long targetCount, Type targetType) {
        Data data = Buffers.source(origin, 0, count, type, true);
        long bytes = count * type.size();
        Target target = reach(rank, disp, targetCount, targetType, type, bytes, true);
        if (target != null) {
            target.put(data, Buffers.position(data, 0, type), disp * target.unit, targetType, bytes);
        }
    }

    public void get(
            @Nullable Object result,
            long count,
            Type type,
            int rank,
            long disp,
            long targetCount,
            Type targetType,
            @Nullable Operation request) {
        Data data = sink(result, count, type, rank);
        Target target = reach(rank, disp, targetCount, targetType, type, count * type.size(), false);
        if (target == null) {
            complete(request);
            return;
        }
        long bytes = targetCount * targetType.size();
        target.get(data, Buffers.position(data, 0, type), disp * target.unit, targetType, bytes, request);
        finish(target, data, bytes);
    }

    /** Accumulates, and first fetches if there is a result type. The operation is bound to the target's datatype. */
    public void accumulate(
            @Nullable Object origin,
            long count,
            Type type,
            @Nullable Object result,
            long resultCount,
            @Nullable Type resultType,
            int rank,
            long disp,
            long targetCount,
            Reduction op,
            @Nullable Operation request) {
        Type targetType = op.type();
        Builtin builtin = op.builtin();
        if (builtin == null) {
            throw new MPIException(ErrorClass.OP, "one-sided calls take only predefined operations");
        }
        boolean reads = builtin == Builtin.NO_OP;
        Data operand = reads ? Data.EMPTY : Buffers.source(origin, 0, count, type, true);
        long bytes = reads ? TypeBuilder.scale(targetCount, targetType.size()) : count * type.size();
        Data fetched = null;
        long fetchedAt = 0;
        if (resultType != null) {
            fetched = sink(result, resultCount, resultType, rank);
            fetchedAt = Buffers.position(fetched, 0, resultType);
            checkAlike(resultType, targetType);
            checkFits(bytes, resultCount * resultType.size());
        }
        if (!reads) {
            checkAlike(type, targetType);
        }
        Target target = reach(rank, disp, targetCount, targetType, targetType, bytes, true);
        if (target == null) {
            complete(request);
            return;
        }
        long at = Buffers.position(operand, 0, type);
        target.accumulate(op, operand, at, fetched, fetchedAt, disp * target.unit, bytes, request);
        finish(target, fetched, bytes);
    }

    public void fetchAndOp(@Nullable Object origin, @Nullable Object result, int rank, long disp, Reduction op) {
        Type type = op.type();
        if (!(rank != Constants.PROC_NULL
                && AtomicUpdater.counts(op, type.size())
                && epochs.open(rank) instanceof MappedTarget mapped
                && mapped.tryFetchAndAdd(origin, result, type, disp))) {
            accumulate(origin, 1, type, result, 1, type, rank, disp, 1, op, null);
        }
    }

    public void compareAndSwap(Object origin, Object compare, Object result, Type type, int rank, long disp) {
        if (!WindowProtocol.TYPES.contains(type) || type.shape() != Type.Shape.PLAIN) {
            throw new MPIException(ErrorClass.TYPE, "compareAndSwap takes one basic element, not " + type);
        }
        Data value = Buffers.source(origin, 0, 1, type, true);
        Data expected = Buffers.source(compare, 0, 1, type, true);
        Data fetched = sink(result, 1, type, rank);
        Target target = reach(rank, disp, 1, type, type, type.size(), true);
        if (target != null) {
            target.compareAndSwap(value, 0, expected, 0, fetched, 0, disp * target.unit, type.size());
            finish(target, fetched, type.size());
        }
    }

    private Data sink(@Nullable Object buffer, long count, Type type, int rank) {
        return Buffers.sink(
                buffer,
                0,
                count,
                type,
                rank == Constants.PROC_NULL || targetTable.target(rank) instanceof MappedTarget);
    }

    /** A confined segment can be filled only within this call. */
    private static void finish(Target target, @Nullable Data result, long bytes) {
        if (result instanceof StagedData staged) {
            target.flushLocal();
            staged.finish(bytes);
        }
    }

    private void complete(@Nullable Operation request) {
        if (request != null) {
            device.complete(request, null);
        }
    }

    /** Checks an access, and returns its target; null if there is nothing to do. */
    private @Nullable Target reach(
            int rank, long disp, long count, Type type, Type originType, long originBytes, boolean writes) {
        if (type.isObject() || originType.isObject()) {
            throw new MPIException(ErrorClass.TYPE, "a window cannot hold MPI.OBJECT");
        }
        if (count < 0) {
            throw new MPIException(ErrorClass.COUNT, "the target's count is negative: " + count);
        }
        if (rank == Constants.PROC_NULL) {
            return null;
        }
        long bytes = TypeBuilder.scale(count, type.size());
        checkFits(writes ? originBytes : bytes, writes ? bytes : originBytes);
        Target target = epochs.open(rank);
        if (bytes == 0) {
            return null;
        }
        long place = TypeBuilder.scale(disp, target.unit);
        if (disp < 0 || place + type.lowest(count) < 0 || type.highest(count) > target.bytes - place) {
            throw outside(target, disp, count, type);
        }
        return originBytes == 0 ? null : target;
    }

    private static MPIException outside(Target target, long disp, long count, Type type) {
        long place = disp * target.unit;
        return new MPIException(
                disp < 0 ? ErrorClass.DISP : ErrorClass.RMA_RANGE,
                count + " of " + type + " at displacement " + disp + " need bytes " + (place + type.lowest(count))
                        + " to " + (place + type.highest(count)) + ", but rank " + target.rank + "'s window has "
                        + target.bytes);
    }

    private static void checkFits(long bytes, long room) {
        if (bytes > room) {
            throw new MPIException(ErrorClass.TRUNCATE, "the access moves " + bytes + " bytes into room for " + room);
        }
    }

    private static void checkAlike(Type type, Type targetType) {
        if (type.element() != targetType.element() || type.shape() != targetType.shape()) {
            throw new MPIException(ErrorClass.TYPE, type + " cannot be accumulated with " + targetType);
        }
    }
}
