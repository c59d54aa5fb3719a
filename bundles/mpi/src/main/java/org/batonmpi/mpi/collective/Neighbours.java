package org.batonmpi.mpi.collective;

import mpi.MPIException;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** The collectives among a topology's neighbours. The conventions are those of {@link Collectives}. */
public final class Neighbours {
    private Neighbours() {}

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
        return withNeighbours(
                team,
                Call.NEIGHBOR_ALL_GATHER,
                send,
                sendOffset,
                sendCount,
                null,
                null,
                sendType,
                recv,
                recvOffset,
                recvCount,
                null,
                null,
                recvType,
                request);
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
        Collectives.checkArrays(recvCounts, recvDispls, team.sources.length);
        return withNeighbours(
                team,
                Call.NEIGHBOR_ALL_GATHERV,
                send,
                sendOffset,
                sendCount,
                null,
                null,
                sendType,
                recv,
                recvOffset,
                0,
                recvCounts,
                recvDispls,
                recvType,
                request);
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
        return withNeighbours(
                team,
                Call.NEIGHBOR_ALL_TO_ALL,
                send,
                sendOffset,
                sendCount,
                null,
                null,
                sendType,
                recv,
                recvOffset,
                recvCount,
                null,
                null,
                recvType,
                request);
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
        Collectives.checkArrays(sendCounts, sendDispls, team.destinations.length);
        Collectives.checkArrays(recvCounts, recvDispls, team.sources.length);
        return withNeighbours(
                team,
                Call.NEIGHBOR_ALL_TO_ALLV,
                send,
                sendOffset,
                0,
                sendCounts,
                sendDispls,
                sendType,
                recv,
                recvOffset,
                0,
                recvCounts,
                recvDispls,
                recvType,
                request);
    }

    private static @Nullable Runnable withNeighbours(
            Team team,
            Call call,
            @Nullable Object send,
            long sendOffset,
            long sendCount,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            @Nullable Type sendType,
            @Nullable Object recv,
            long recvOffset,
            long recvCount,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Type recvType,
            @Nullable Operation request) {
        if (!team.hasNeighbours) {
            throw new MPIException(ErrorClass.TOPOLOGY, "the communicator has no topology");
        }
        boolean sameToAll = call == Call.NEIGHBOR_ALL_GATHER || call == Call.NEIGHBOR_ALL_GATHERV;
        Steps steps = team.begin(call, request);
        steps.sent.openAll(
                steps,
                send,
                sendOffset,
                sendCount,
                sendCounts,
                sendDispls,
                sendType,
                sameToAll ? 1 : team.destinations.length);
        steps.sent.repeatLast(team.destinations.length);
        steps.received.openAll(
                steps, recv, recvOffset, recvCount, recvCounts, recvDispls, recvType, team.sources.length);
        exchange(steps, team);
        return steps.end();
    }

    /** Exchanges the blocks with a topology's neighbours. */
    private static void exchange(Steps steps, Team team) {
        for (int i = 0; i < team.sources.length; i++) {
            if (team.sources[i] >= 0) {
                steps.received.receive(steps, team.channel, team.sources[i], i);
            }
        }
        for (int i = 0; i < team.destinations.length; i++) {
            // Where both neighbours in a dimension are one rank, what goes up arrives there from below, so first.
            int block = team.cartesian ? i ^ 1 : i;
            if (team.destinations[block] >= 0) {
                steps.sent.send(steps, team.channel, team.destinations[block], block);
            }
        }
    }
}
