package org.batonmpi.mpi.collective;

import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.OperandArrays;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.mpi.op.UserReduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** The reducing collectives. The conventions are those of {@link Collectives}. */
public final class Reductions {
    private Reductions() {}

    public static @Nullable Runnable reduce(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            int root,
            @Nullable Operation request) {
        boolean isRoot = Collectives.isRoot(state, root);
        Type type = typeOf(op);
        StepExecutor steps = state.begin(CollectiveKind.REDUCE, request);
        if (state.isInter() && root < 0) {
            if (isRoot) {
                steps.received.open(steps, recv, recvOffset, 0, count, refuseObjects(type));
                steps.received.receive(steps, state.channel, 0, 0);
            }
            return steps.end();
        }
        Object input = Collectives.isInPlace(state, send, isRoot) ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps,
                    state,
                    call(op, input, inputOffset, recv, recvOffset, count),
                    root,
                    state.local.size(),
                    0,
                    count);
        }
        Data in = open(steps, op, input, inputOffset, count, false);
        long inAt = Buffers.position(in, inputOffset, type);
        long bytes = count * type.size();
        if (state.isInter()) {
            Data result = reduceAtLeader(steps, state, op, in, inAt, bytes, bytes);
            if (state.local.rank() == 0) {
                steps.send(state.channel, root, result, 0, bytes);
            }
        } else {
            Data out = isRoot ? open(steps, op, recv, recvOffset, count, true) : Data.EMPTY;
            ReductionAlgorithms.reduce(
                    steps, state, root, op, in, inAt, out, Buffers.position(out, recvOffset, type), bytes);
        }
        return steps.end();
    }

    public static @Nullable Runnable allReduce(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        Type type = typeOf(op);
        Object input = Collectives.isInPlace(state, send, true) ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        StepExecutor steps =
                state.begin(request == null ? CollectiveKind.ALL_REDUCE : CollectiveKind.I_ALL_REDUCE, request);
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps,
                    state,
                    call(op, input, inputOffset, recv, recvOffset, count),
                    -1,
                    state.local.size(),
                    0,
                    count);
        }
        Data in = open(steps, op, input, inputOffset, count, false);
        Data out = open(steps, op, recv, recvOffset, count, true);
        long inAt = Buffers.position(in, inputOffset, type);
        long outAt = Buffers.position(out, recvOffset, type);
        long bytes = count * type.size();
        if (state.isInter()) {
            ExchangeAlgorithms.swapAtLeaders(
                    steps, state, reduceAtLeader(steps, state, op, in, inAt, bytes, bytes), 0, out, outAt, bytes);
            TreeAlgorithms.broadcast(steps, state, 0, out, outAt, bytes);
        } else {
            ReductionAlgorithms.allReduce(steps, state, op, in, inAt, out, outAt, bytes);
        }
        return steps.end();
    }

    public static @Nullable Runnable scan(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        return prefix(state, send, sendOffset, recv, recvOffset, count, op, true, request);
    }

    /** Leaves rank 0's result as it was. */
    public static @Nullable Runnable exScan(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        return prefix(state, send, sendOffset, recv, recvOffset, count, op, false, request);
    }

    private static @Nullable Runnable prefix(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            boolean inclusive,
            @Nullable Operation request) {
        if (state.isInter()) {
            throw new MPIException(ErrorClass.COMM, "an intercommunicator has no scans");
        }
        Type type = typeOf(op);
        Channel channel = state.local;
        int rank = channel.rank();
        Object input = send == Collectives.IN_PLACE ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        long taken = inclusive || rank > 0 ? count : 0;
        StepExecutor steps = state.begin(inclusive ? CollectiveKind.SCAN : CollectiveKind.EX_SCAN, request);
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps,
                    state,
                    call(op, input, inputOffset, recv, recvOffset, count),
                    -1,
                    inclusive ? rank + 1 : rank,
                    0,
                    taken);
        }
        Data in = open(steps, op, input, inputOffset, count, false);
        Data out = open(steps, op, recv, recvOffset, taken, true);
        long inAt = Buffers.position(in, inputOffset, type);
        long outAt = Buffers.position(out, recvOffset, type);
        long bytes = count * type.size();
        if (inclusive) {
            ReductionAlgorithms.scan(steps, channel, channel.size(), op, in, inAt, out, outAt, bytes);
            return steps.end();
        }
        if (rank + 1 < channel.size()) {
            // The first rank's partial result is its operand, which a scan leaves where it is.
            Data partial = rank == 0 ? in : steps.scratch(StepExecutor.Slot.PARTIAL, bytes);
            long partialAt = rank == 0 ? inAt : 0;
            ReductionAlgorithms.scan(steps, channel, channel.size() - 1, op, in, inAt, partial, partialAt, bytes);
            steps.send(channel, rank + 1, partial, partialAt, bytes);
        }
        if (rank > 0) {
            steps.receive(channel, rank - 1, out, outAt, bytes);
        }
        return steps.end();
    }

    public static @Nullable Runnable reduceScatterBlock(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        return reduceScatter(state, send, sendOffset, recv, recvOffset, count, null, op, request);
    }

    public static @Nullable Runnable reduceScatter(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            int @Nullable [] counts,
            Reduction op,
            @Nullable Operation request) {
        return reduceScatter(
                state,
                send,
                sendOffset,
                recv,
                recvOffset,
                0,
                RankBlocks.checked(counts, state.local.size(), "counts"),
                op,
                request);
    }

    private static @Nullable Runnable reduceScatter(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            int @Nullable [] counts,
            Reduction op,
            @Nullable Operation request) {
        Type type = typeOf(op);
        Channel local = state.local;
        int rank = local.rank();
        long total = 0;
        long first = 0;
        for (int i = 0; i < local.size(); i++) {
            long items = counts == null ? count : counts[i];
            first = i == rank ? total : first;
            total += items;
            if (items < 0 || total < 0) {
                throw new MPIException(ErrorClass.COUNT, "the count of rank " + i + " is " + items);
            }
        }
        long taken = counts == null ? count : counts[rank];
        Object input = Collectives.isInPlace(state, send, true) ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        StepExecutor steps = state.begin(
                counts == null ? CollectiveKind.REDUCE_SCATTER_BLOCK : CollectiveKind.REDUCE_SCATTER, request);
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps,
                    state,
                    call(op, input, inputOffset, recv, recvOffset, total),
                    -1,
                    local.size(),
                    first,
                    taken);
        }
        Data in = open(steps, op, input, inputOffset, total, false);
        Data out = open(steps, op, recv, recvOffset, taken, true);
        long at = Buffers.position(in, inputOffset, type);
        long outAt = Buffers.position(out, recvOffset, type);
        long bytes = taken * type.size();
        if (state.isInter()) {
            long whole = total * type.size();
            in = reduceAtLeader(steps, state, op, in, at, whole, 2 * whole);
            ExchangeAlgorithms.swapAtLeaders(steps, state, in, 0, in, whole, whole);
            at = whole;
        }
        RankBlocks blocks = steps.sent;
        blocks.clear();
        for (int i = 0; i < local.size(); i++) {
            blocks.add(in, at, (counts == null ? count : counts[i]) * type.size());
            at += blocks.bytes(i);
        }
        if (state.isInter()) {
            for (int i = 0; rank == 0 && i < local.size(); i++) {
                blocks.send(steps, local, i, i);
            }
            steps.receive(local, 0, out, outAt, bytes);
        } else if (input == recv) {
            Data result = steps.scratch(StepExecutor.Slot.PARTIAL, bytes);
            ReductionAlgorithms.scatter(steps, local, op, blocks, result, 0);
            steps.copy(result, 0, out, outAt, bytes);
        } else {
            ReductionAlgorithms.scatter(steps, local, op, blocks, out, outAt);
        }
        return steps.end();
    }

    /** Computes {@code inOut = in op inOut}. */
    public static void reduceLocal(@Nullable Object in, @Nullable Object inOut, long count, Reduction op) {
        Type type = refuseObjects(typeOf(op));
        Data left = Buffers.source(in, 0, count, type, op.builtin() != null);
        Data right = Buffers.sink(inOut, 0, count, type, op.builtin() != null);
        long at = Buffers.position(right, 0, type);
        op.combine(
                left, Buffers.position(left, 0, type), right, at, right, at, count * type.size(), new OperandArrays());
        if (right instanceof StagedData staged) {
            staged.finish(Long.MAX_VALUE);
        }
    }

    /** Reduces within the local group. Returns, at its first rank, the result at the start of so much memory. */
    private static Data reduceAtLeader(
            StepExecutor steps, CollectiveState state, Reduction op, Data in, long at, long bytes, long room) {
        Data result = state.local.rank() == 0 ? steps.scratch(StepExecutor.Slot.WHOLE, room) : Data.EMPTY;
        ReductionAlgorithms.reduce(steps, state, 0, op, in, at, result, 0, bytes);
        return result;
    }

    private static Data open(
            StepExecutor steps, Reduction op, @Nullable Object buffer, long offset, long count, boolean writes) {
        // The program's function could close a confined arena in the middle of the call.
        boolean blocking = steps instanceof BlockingExecutor && op.grain() > 0;
        Data data = Buffers.open(buffer, offset, 0, count, op.type(), writes, blocking);
        steps.carry(op.type().code());
        return writes ? steps.result(data) : data;
    }

    private static Type typeOf(Reduction op) {
        Builtin builtin = op.builtin();
        if (builtin != null && builtin.isOneSidedOnly()) {
            throw new MPIException(ErrorClass.OP, "MPI." + builtin + " is only for one-sided calls");
        }
        return op.type();
    }

    private static Type refuseObjects(Type type) {
        if (type.isObject()) {
            throw new MPIException(
                    ErrorClass.TYPE, "MPI.OBJECT can be reduced only by the ranks of an intracommunicator");
        }
        return type;
    }

    private static ObjectReductions.Operands call(
            Reduction op, @Nullable Object send, long sendOffset, @Nullable Object recv, long recvOffset, long count) {
        return new ObjectReductions.Operands((UserReduction) op, send, sendOffset, recv, recvOffset, count);
    }
}
