package org.batonmpi.mpi.collective;

import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Staged;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.Lanes;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.mpi.op.UserReduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** The reducing collectives. The conventions are those of {@link Collectives}. */
public final class Reductions {
    private Reductions() {}

    public static @Nullable Runnable reduce(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            int root,
            @Nullable Operation request) {
        boolean isRoot = Collectives.isRoot(team, root);
        Type type = typeOf(op);
        Steps steps = team.begin(Call.REDUCE, request);
        if (team.isInter() && root < 0) {
            if (isRoot) {
                steps.received.open(steps, recv, recvOffset, 0, count, refuseObjects(type));
                steps.received.receive(steps, team.channel, 0, 0);
            }
            return steps.end();
        }
        Object input = Collectives.isInPlace(team, send, isRoot) ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps,
                    team,
                    call(op, input, inputOffset, recv, recvOffset, count),
                    root,
                    team.local.size(),
                    0,
                    count);
        }
        Data in = open(steps, op, input, inputOffset, count, false);
        long inAt = Buffers.position(in, inputOffset, type);
        long bytes = count * type.size();
        if (team.isInter()) {
            Data result = reduceAtLeader(steps, team, op, in, inAt, bytes, bytes);
            if (team.local.rank() == 0) {
                steps.send(team.channel, root, result, 0, bytes);
            }
        } else {
            Data out = isRoot ? open(steps, op, recv, recvOffset, count, true) : Data.EMPTY;
            Folds.reduce(steps, team, root, op, in, inAt, out, Buffers.position(out, recvOffset, type), bytes);
        }
        return steps.end();
    }

    public static @Nullable Runnable allReduce(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        Type type = typeOf(op);
        Object input = Collectives.isInPlace(team, send, true) ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        Steps steps = team.begin(request == null ? Call.ALL_REDUCE : Call.I_ALL_REDUCE, request);
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps,
                    team,
                    call(op, input, inputOffset, recv, recvOffset, count),
                    -1,
                    team.local.size(),
                    0,
                    count);
        }
        Data in = open(steps, op, input, inputOffset, count, false);
        Data out = open(steps, op, recv, recvOffset, count, true);
        long inAt = Buffers.position(in, inputOffset, type);
        long outAt = Buffers.position(out, recvOffset, type);
        long bytes = count * type.size();
        if (team.isInter()) {
            Exchanges.swapAtLeaders(
                    steps, team, reduceAtLeader(steps, team, op, in, inAt, bytes, bytes), 0, out, outAt, bytes);
            Trees.broadcast(steps, team, 0, out, outAt, bytes);
        } else {
            Folds.allReduce(steps, team, op, in, inAt, out, outAt, bytes);
        }
        return steps.end();
    }

    public static @Nullable Runnable scan(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        return prefix(team, send, sendOffset, recv, recvOffset, count, op, true, request);
    }

    /** Leaves rank 0's result as it was. */
    public static @Nullable Runnable exScan(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        return prefix(team, send, sendOffset, recv, recvOffset, count, op, false, request);
    }

    private static @Nullable Runnable prefix(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            boolean inclusive,
            @Nullable Operation request) {
        if (team.isInter()) {
            throw new MPIException(ErrorClass.COMM, "an intercommunicator has no scans");
        }
        Type type = typeOf(op);
        Channel channel = team.local;
        int rank = channel.rank();
        Object input = send == Collectives.IN_PLACE ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        long taken = inclusive || rank > 0 ? count : 0;
        Steps steps = team.begin(inclusive ? Call.SCAN : Call.EX_SCAN, request);
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps,
                    team,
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
            Folds.scan(steps, channel, channel.size(), op, in, inAt, out, outAt, bytes);
            return steps.end();
        }
        if (rank + 1 < channel.size()) {
            Data partial = steps.scratch(Steps.Slot.PARTIAL, bytes);
            Folds.scan(steps, channel, channel.size() - 1, op, in, inAt, partial, 0, bytes);
            steps.send(channel, rank + 1, partial, 0, bytes);
        }
        if (rank > 0) {
            steps.receive(channel, rank - 1, out, outAt, bytes);
        }
        return steps.end();
    }

    public static @Nullable Runnable reduceScatterBlock(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            Reduction op,
            @Nullable Operation request) {
        return reduceScatter(team, send, sendOffset, recv, recvOffset, count, null, op, request);
    }

    public static @Nullable Runnable reduceScatter(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            int @Nullable [] counts,
            Reduction op,
            @Nullable Operation request) {
        return reduceScatter(
                team,
                send,
                sendOffset,
                recv,
                recvOffset,
                0,
                Blocks.checked(counts, team.local.size(), "counts"),
                op,
                request);
    }

    private static @Nullable Runnable reduceScatter(
            Team team,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count,
            int @Nullable [] counts,
            Reduction op,
            @Nullable Operation request) {
        Type type = typeOf(op);
        Channel local = team.local;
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
        Object input = Collectives.isInPlace(team, send, true) ? recv : send;
        long inputOffset = send == Collectives.IN_PLACE ? recvOffset : sendOffset;
        Steps steps = team.begin(counts == null ? Call.REDUCE_SCATTER_BLOCK : Call.REDUCE_SCATTER, request);
        if (type.isObject()) {
            return ObjectReductions.run(
                    steps, team, call(op, input, inputOffset, recv, recvOffset, total), -1, local.size(), first, taken);
        }
        Data in = open(steps, op, input, inputOffset, total, false);
        Data out = open(steps, op, recv, recvOffset, taken, true);
        long at = Buffers.position(in, inputOffset, type);
        long outAt = Buffers.position(out, recvOffset, type);
        long bytes = taken * type.size();
        if (team.isInter()) {
            long whole = total * type.size();
            in = reduceAtLeader(steps, team, op, in, at, whole, 2 * whole);
            Exchanges.swapAtLeaders(steps, team, in, 0, in, whole, whole);
            at = whole;
        }
        Blocks blocks = steps.sent;
        blocks.clear();
        for (int i = 0; i < local.size(); i++) {
            blocks.add(in, at, (counts == null ? count : counts[i]) * type.size());
            at += blocks.bytes(i);
        }
        if (team.isInter()) {
            for (int i = 0; rank == 0 && i < local.size(); i++) {
                blocks.send(steps, local, i, i);
            }
            steps.receive(local, 0, out, outAt, bytes);
        } else if (input == recv) {
            Data result = steps.scratch(Steps.Slot.PARTIAL, bytes);
            Folds.scatter(steps, local, op, blocks, result, 0);
            steps.copy(result, 0, out, outAt, bytes);
        } else {
            Folds.scatter(steps, local, op, blocks, out, outAt);
        }
        return steps.end();
    }

    /** Computes {@code inOut = in op inOut}. */
    public static void reduceLocal(@Nullable Object in, @Nullable Object inOut, long count, Reduction op) {
        Type type = refuseObjects(typeOf(op));
        Data left = Buffers.source(in, 0, count, type, op.builtin() != null);
        Data right = Buffers.sink(inOut, 0, count, type, op.builtin() != null);
        long at = Buffers.position(right, 0, type);
        op.combine(left, Buffers.position(left, 0, type), right, at, right, at, count * type.size(), new Lanes());
        if (right instanceof Staged staged) {
            staged.finish(Long.MAX_VALUE);
        }
    }

    /** Reduces within the local group. Returns, at its first rank, the result at the start of so much memory. */
    private static Data reduceAtLeader(Steps steps, Team team, Reduction op, Data in, long at, long bytes, long room) {
        Data result = team.local.rank() == 0 ? steps.scratch(Steps.Slot.WHOLE, room) : Data.EMPTY;
        Folds.reduce(steps, team, 0, op, in, at, result, 0, bytes);
        return result;
    }

    private static Data open(
            Steps steps, Reduction op, @Nullable Object buffer, long offset, long count, boolean writes) {
        // The program's function could close a confined arena in the middle of the call.
        boolean blocking = steps instanceof Blocking && op.grain() > 0;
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
