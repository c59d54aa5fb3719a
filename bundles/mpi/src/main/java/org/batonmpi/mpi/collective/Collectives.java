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

    public static @Nullable Runnable barrier(Team team, @Nullable Operation request) {
        Steps steps = team.begin(request == null ? Call.BARRIER : Call.I_BARRIER, request);
        Exchanges.barrier(steps, team);
        return steps.end();
    }

    public static @Nullable Runnable bcast(
            Team team,
            @Nullable Object buffer,
            long offset,
            long count,
            @Nullable Type type,
            int root,
            @Nullable Operation request) {
        boolean isRoot = isRoot(team, root);
        Steps steps = team.begin(Call.BCAST, request);
        if (root == Constants.PROC_NULL) {
            return steps.end();
        }
        Blocks data = isRoot ? steps.sent : steps.received;
        data.open(steps, buffer, offset, 0, count, type);
        steps.carry(data.code(0));
        // Nobody but the root knows the size of objects, so nobody can pass them on.
        boolean direct = type != null && type.isObject();
        if (direct || team.isInter()) {
            for (int rank = 0; isRoot && rank < (direct ? team.channel.size() : 1); rank++) {
                if (rank != root) {
                    data.send(steps, team.channel, rank, 0);
                }
            }
            if (!isRoot && (direct || team.local.rank() == 0)) {
                data.receive(steps, team.channel, root, 0);
                steps.await();
            }
        }
        if (!direct && root != Constants.ROOT) {
            Trees.broadcast(steps, team, team.isInter() ? 0 : root, data.data(0), data.at(0), data.bytes(0));
        }
        return steps.end();
    }

    public static @Nullable Runnable gather(
            Team team,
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
        return Rooted.run(
                team,
                Call.GATHER,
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
            Team team,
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
        if (isRoot(team, root)) {
            checkArrays(recvCounts, recvDispls, team.channel.size());
        }
        return Rooted.run(
                team,
                Call.GATHERV,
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
            Team team,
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
        return Rooted.run(
                team,
                Call.SCATTER,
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
            Team team,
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
        if (isRoot(team, root)) {
            checkArrays(sendCounts, sendDispls, team.channel.size());
        }
        return Rooted.run(
                team,
                Call.SCATTERV,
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
            Team team,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            @Nullable Type recvType,
            @Nullable Operation request) {
        if (team.isInter() || recvType == null || recvType.isObject()) {
            return allGather(
                    team,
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
        Steps steps = team.begin(Call.ALL_GATHER, request);
        Blocks whole = steps.received;
        whole.open(steps, recv, recvOffset, 0, TypeBuilder.scale(recvCount, team.local.size()), recvType);
        long each = recvCount * recvType.size();
        steps.carry(recvType.code());
        if (send != IN_PLACE) {
            Blocks own = steps.sent;
            own.open(steps, send, sendOffset, 0, sendCount, sendType);
            steps.checkOwn(own.code(0), own.bytes(0), recvType.code());
            steps.copy(
                    own.data(0), own.at(0), own.bytes(0), whole.data(0), whole.at(0) + team.local.rank() * each, each);
        }
        Exchanges.allGather(steps, team, whole.data(0), whole.at(0), each);
        return steps.end();
    }

    public static @Nullable Runnable allGatherv(
            Team team,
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
        checkArrays(recvCounts, recvDispls, team.channel.size());
        return allGather(
                team,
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
            Team team,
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
        boolean inPlace = isInPlace(team, send, true);
        Steps steps = team.begin(recvCounts == null ? Call.ALL_GATHER : Call.ALL_GATHERV, request);
        steps.received.openAll(
                steps, recv, recvOffset, recvCount, recvCounts, recvDispls, recvType, team.channel.size());
        if (inPlace) {
            steps.sent.openBlock(
                    steps, recv, recvOffset, recvCount, recvCounts, recvDispls, recvType, team.local.rank());
        } else {
            steps.sent.open(steps, send, sendOffset, 0, sendCount, sendType);
        }
        steps.sent.repeatLast(team.channel.size());
        Exchanges.allToAll(steps, team.channel, team.isInter(), !inPlace && !team.isInter());
        return steps.end();
    }

    public static @Nullable Runnable allToAll(
            Team team,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            @Nullable Type recvType,
            @Nullable Operation request) {
        Steps steps = team.begin(Call.ALL_TO_ALL, request);
        steps.sent.openAll(steps, send, sendOffset, sendCount, null, null, sendType, team.channel.size());
        steps.received.openAll(steps, recv, recvOffset, recvCount, null, null, recvType, team.channel.size());
        return exchange(steps, team);
    }

    public static @Nullable Runnable allToAllv(
            Team team,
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
        checkArrays(sendCounts, sendDispls, team.channel.size());
        checkArrays(recvCounts, recvDispls, team.channel.size());
        Steps steps = team.begin(Call.ALL_TO_ALLV, request);
        steps.sent.openAll(steps, send, sendOffset, 0, sendCounts, sendDispls, sendType, team.channel.size());
        steps.received.openAll(steps, recv, recvOffset, 0, recvCounts, recvDispls, recvType, team.channel.size());
        return exchange(steps, team);
    }

    /** Takes displacements in bytes. */
    public static @Nullable Runnable allToAllw(
            Team team,
            @Nullable Object send,
            int[] sendCounts,
            int[] sendDispls,
            Type[] sendTypes,
            @Nullable Object recv,
            int[] recvCounts,
            int[] recvDispls,
            Type[] recvTypes,
            @Nullable Operation request) {
        int size = team.channel.size();
        checkArrays(sendCounts, sendDispls, size);
        checkArrays(recvCounts, recvDispls, size);
        if (sendTypes.length < size || recvTypes.length < size) {
            throw new MPIException(ErrorClass.ARG, "each of the " + size + " ranks needs a datatype");
        }
        Steps steps = team.begin(Call.ALL_TO_ALLW, request);
        for (int rank = 0; rank < size; rank++) {
            steps.sent.open(steps, send, 0, sendDispls[rank], sendCounts[rank], sendTypes[rank]);
            steps.received.open(steps, recv, 0, recvDispls[rank], recvCounts[rank], recvTypes[rank]);
        }
        return exchange(steps, team);
    }

    private static @Nullable Runnable exchange(Steps steps, Team team) {
        Exchanges.allToAll(steps, team.channel, team.isInter(), !team.isInter());
        return steps.end();
    }

    static void checkArrays(int @Nullable [] counts, int @Nullable [] displacements, int blocks) {
        Blocks.checked(counts, blocks, "counts");
        Blocks.checked(displacements, blocks, "displacements");
    }

    /** Checks a root, and tells whether it is this process. */
    static boolean isRoot(Team team, int root) {
        if (team.isInter() && (root == Constants.ROOT || root == Constants.PROC_NULL)) {
            return root == Constants.ROOT;
        }
        if (root < 0 || root >= team.channel.size()) {
            throw new MPIException(
                    ErrorClass.ROOT, "root " + root + " is not one of the " + team.channel.size() + " ranks");
        }
        return !team.isInter() && root == team.local.rank();
    }

    static boolean isInPlace(Team team, @Nullable Object buffer, boolean allowed) {
        if (buffer == IN_PLACE && (team.isInter() || !allowed)) {
            throw new MPIException(
                    ErrorClass.ARG,
                    team.isInter() ? "an intercommunicator cannot work in place" : "only the root can work in place");
        }
        return buffer == IN_PLACE;
    }
}
