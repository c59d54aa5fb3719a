package org.batonmpi.mpi.collective;

import mpi.MPIException;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.data.TypeBuilder;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that move data. Each checks its arguments before it sends anything, and ignores those that do not
 * matter at this rank. Without a request it blocks and returns null. With one, it begins and later completes that, and
 * returns what the program's completing call has to run, if anything. Offsets are in elements.
 */
public final class Collectives {
    /** In place of a buffer, says that this rank's data is in the other one. */
    public static final Object IN_PLACE = new Object();

    private Collectives() {}

    public static @Nullable Runnable barrier(CollectiveState state, @Nullable Operation request) {
        StepExecutor steps = state.begin(request == null ? CollectiveKind.BARRIER : CollectiveKind.I_BARRIER, request);
        ExchangeAlgorithms.barrier(steps, state);
        return steps.end();
    }

    public static @Nullable Runnable bcast(
            CollectiveState state,
            @Nullable Object buffer,
            long offset,
            long count,
            @Nullable Type type,
            int root,
            @Nullable Operation request) {
        boolean isRoot = isRoot(state, root);
        StepExecutor steps = state.begin(CollectiveKind.BCAST, request);
        if (root == Constants.PROC_NULL) {
            return steps.end();
        }
        RankBlocks data = isRoot ? steps.sent : steps.received;
        data.open(steps, buffer, offset, 0, count, type);
        steps.carry(data.code(0));
        // Nobody but the root knows the size of objects, so nobody can pass them on.
        boolean direct = type != null && type.isObject();
        if (direct || state.isInter()) {
            for (int rank = 0; isRoot && rank < (direct ? state.channel.size() : 1); rank++) {
                if (rank != root) {
                    data.send(steps, state.channel, rank, 0);
                }
            }
            if (!isRoot && (direct || state.local.rank() == 0)) {
                data.receive(steps, state.channel, root, 0);
                steps.await();
            }
        }
        if (!direct && root != Constants.ROOT) {
            TreeAlgorithms.broadcast(steps, state, state.isInter() ? 0 : root, data.data(0), data.at(0), data.bytes(0));
        }
        return steps.end();
    }

    public static @Nullable Runnable gather(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            @Nullable Type recvType,
            int root,
            @Nullable Operation request) {
        return GatherScatter.run(
                state,
                CollectiveKind.GATHER,
                send,
                sendOffset,
                sendCount,
                sendType,
                recv,
                recvOffset,
                recvCount,
                null,
                null,
                recvType,
                root,
                request);
    }

    public static @Nullable Runnable gatherv(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Type recvType,
            int root,
            @Nullable Operation request) {
        if (isRoot(state, root)) {
            checkArrays(recvCounts, recvDispls, state.channel.size());
        }
        return GatherScatter.run(
                state,
                CollectiveKind.GATHERV,
                send,
                sendOffset,
                sendCount,
                sendType,
                recv,
                recvOffset,
                0,
                recvCounts,
                recvDispls,
                recvType,
                root,
                request);
    }

    public static @Nullable Runnable scatter(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            @Nullable Type recvType,
            int root,
            @Nullable Operation request) {
        return GatherScatter.run(
                state,
                CollectiveKind.SCATTER,
                recv,
                recvOffset,
                recvCount,
                recvType,
                send,
                sendOffset,
                sendCount,
                null,
                null,
                sendType,
                root,
                request);
    }

    public static @Nullable Runnable scatterv(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            @Nullable Type recvType,
            int root,
            @Nullable Operation request) {
        if (isRoot(state, root)) {
            checkArrays(sendCounts, sendDispls, state.channel.size());
        }
        return GatherScatter.run(
                state,
                CollectiveKind.SCATTERV,
                recv,
                recvOffset,
                recvCount,
                recvType,
                send,
                sendOffset,
                0,
                sendCounts,
                sendDispls,
                sendType,
                root,
                request);
    }

    public static @Nullable Runnable allGather(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            @Nullable Type recvType,
            @Nullable Operation request) {
        if (state.isInter() || recvType == null || recvType.isObject()) {
            return allGather(
                    state,
                    send,
                    sendOffset,
                    sendCount,
                    sendType,
                    recv,
                    recvOffset,
                    recvCount,
                    null,
                    null,
                    recvType,
                    request);
        }
        StepExecutor steps = state.begin(CollectiveKind.ALL_GATHER, request);
        RankBlocks whole = steps.received;
        whole.open(steps, recv, recvOffset, 0, TypeBuilder.scale(recvCount, state.local.size()), recvType);
        long each = recvCount * recvType.size();
        steps.carry(recvType.code());
        if (send != IN_PLACE) {
            RankBlocks own = steps.sent;
            own.open(steps, send, sendOffset, 0, sendCount, sendType);
            steps.checkOwn(own.code(0), own.bytes(0), recvType.code());
            steps.copy(
                    own.data(0), own.at(0), own.bytes(0), whole.data(0), whole.at(0) + state.local.rank() * each, each);
        }
        ExchangeAlgorithms.allGather(steps, state, whole.data(0), whole.at(0), each);
        return steps.end();
    }

    public static @Nullable Runnable allGatherv(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Type recvType,
            @Nullable Operation request) {
        checkArrays(recvCounts, recvDispls, state.channel.size());
        return allGather(
                state,
                send,
                sendOffset,
                sendCount,
                sendType,
                recv,
                recvOffset,
                0,
                recvCounts,
                recvDispls,
                recvType,
                request);
    }

    private static @Nullable Runnable allGather(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Type recvType,
            @Nullable Operation request) {
        boolean inPlace = isInPlace(state, send, true);
        StepExecutor steps =
                state.begin(recvCounts == null ? CollectiveKind.ALL_GATHER : CollectiveKind.ALL_GATHERV, request);
        steps.received.openAll(
                steps, recv, recvOffset, recvCount, recvCounts, recvDispls, recvType, state.channel.size());
        if (inPlace) {
            steps.sent.openBlock(
                    steps, recv, recvOffset, recvCount, recvCounts, recvDispls, recvType, state.local.rank());
        } else {
            steps.sent.open(steps, send, sendOffset, 0, sendCount, sendType);
        }
        steps.sent.repeatLast(state.channel.size());
        ExchangeAlgorithms.allToAll(steps, state.channel, state.isInter(), !inPlace && !state.isInter());
        return steps.end();
    }

    public static @Nullable Runnable allToAll(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            @Nullable Type recvType,
            @Nullable Operation request) {
        StepExecutor steps = state.begin(CollectiveKind.ALL_TO_ALL, request);
        steps.sent.openAll(steps, send, sendOffset, sendCount, null, null, sendType, state.channel.size());
        steps.received.openAll(steps, recv, recvOffset, recvCount, null, null, recvType, state.channel.size());
        return exchange(steps, state);
    }

    public static @Nullable Runnable allToAllv(
            CollectiveState state,
            @Nullable Object send,
            long sendOffset,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Type recvType,
            @Nullable Operation request) {
        checkArrays(sendCounts, sendDispls, state.channel.size());
        checkArrays(recvCounts, recvDispls, state.channel.size());
        StepExecutor steps = state.begin(CollectiveKind.ALL_TO_ALLV, request);
        steps.sent.openAll(steps, send, sendOffset, 0, sendCounts, sendDispls, sendType, state.channel.size());
        steps.received.openAll(steps, recv, recvOffset, 0, recvCounts, recvDispls, recvType, state.channel.size());
        return exchange(steps, state);
    }

    /** Takes displacements in bytes. */
    public static @Nullable Runnable allToAllw(
            CollectiveState state,
            @Nullable Object send,
            int[] sendCounts,
            int[] sendDispls,
            Type[] sendTypes,
            @Nullable Object recv,
            int[] recvCounts,
            int[] recvDispls,
            Type[] recvTypes,
            @Nullable Operation request) {
        int size = state.channel.size();
        checkArrays(sendCounts, sendDispls, size);
        checkArrays(recvCounts, recvDispls, size);
        if (sendTypes.length < size || recvTypes.length < size) {
            throw new MPIException(ErrorClass.ARG, "each of the " + size + " ranks needs a datatype");
        }
        StepExecutor steps = state.begin(CollectiveKind.ALL_TO_ALLW, request);
        for (int rank = 0; rank < size; rank++) {
            steps.sent.open(steps, send, 0, sendDispls[rank], sendCounts[rank], sendTypes[rank]);
            steps.received.open(steps, recv, 0, recvDispls[rank], recvCounts[rank], recvTypes[rank]);
        }
        return exchange(steps, state);
    }

    private static @Nullable Runnable exchange(StepExecutor steps, CollectiveState state) {
        ExchangeAlgorithms.allToAll(steps, state.channel, state.isInter(), !state.isInter());
        return steps.end();
    }

    static void checkArrays(int @Nullable [] counts, int @Nullable [] displacements, int blocks) {
        RankBlocks.checked(counts, blocks, "counts");
        RankBlocks.checked(displacements, blocks, "displacements");
    }

    /** Checks a root, and tells whether it is this process. */
    static boolean isRoot(CollectiveState state, int root) {
        if (state.isInter() && (root == Constants.ROOT || root == Constants.PROC_NULL)) {
            return root == Constants.ROOT;
        }
        if (root < 0 || root >= state.channel.size()) {
            throw new MPIException(
                    ErrorClass.ROOT, "root " + root + " is not one of the " + state.channel.size() + " ranks");
        }
        return !state.isInter() && root == state.local.rank();
    }

    static boolean isInPlace(CollectiveState state, @Nullable Object buffer, boolean allowed) {
        if (buffer == IN_PLACE && (state.isInter() || !allowed)) {
            throw new MPIException(
                    ErrorClass.ARG,
                    state.isInter() ? "an intercommunicator cannot work in place" : "only the root can work in place");
        }
        return buffer == IN_PLACE;
    }
}
