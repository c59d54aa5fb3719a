package org.batonmpi.mpi.collective;

import mpi.MPIException;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** The collectives among a topology's neighbours. The conventions are those of {@link Collectives}. */
public final class NeighbourCollectives {
    private NeighbourCollectives() {}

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
        return withNeighbours(
                state,
                CollectiveKind.NEIGHBOR_ALL_GATHER,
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
        Collectives.checkArrays(recvCounts, recvDispls, state.sources.length);
        return withNeighbours(
                state,
                CollectiveKind.NEIGHBOR_ALL_GATHERV,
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
        return withNeighbours(
                state,
                CollectiveKind.NEIGHBOR_ALL_TO_ALL,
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
        Collectives.checkArrays(sendCounts, sendDispls, state.destinations.length);
        Collectives.checkArrays(recvCounts, recvDispls, state.sources.length);
        return withNeighbours(
                state,
                CollectiveKind.NEIGHBOR_ALL_TO_ALLV,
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
            CollectiveState state,
            CollectiveKind call,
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
        if (!state.hasNeighbours) {
            throw new MPIException(ErrorClass.TOPOLOGY, "the communicator has no topology");
        }
        boolean sameToAll = call == CollectiveKind.NEIGHBOR_ALL_GATHER || call == CollectiveKind.NEIGHBOR_ALL_GATHERV;
        StepExecutor steps = state.begin(call, request);
        steps.sent.openAll(
                steps,
                send,
                sendOffset,
                sendCount,
                sendCounts,
                sendDispls,
                sendType,
                sameToAll ? 1 : state.destinations.length);
        steps.sent.repeatLast(state.destinations.length);
        steps.received.openAll(
                steps, recv, recvOffset, recvCount, recvCounts, recvDispls, recvType, state.sources.length);
        exchange(steps, state);
        return steps.end();
    }

    /** Exchanges the blocks with a topology's neighbours. */
    private static void exchange(StepExecutor steps, CollectiveState state) {
        for (int i = 0; i < state.sources.length; i++) {
            if (state.sources[i] >= 0) {
                steps.received.receive(steps, state.channel, state.sources[i], i);
            }
        }
        for (int i = 0; i < state.destinations.length; i++) {
            // Where both neighbours in a dimension are one rank, what goes up arrives there from below, so first.
            int block = state.cartesian ? i ^ 1 : i;
            if (state.destinations[block] >= 0) {
                steps.sent.send(steps, state.channel, state.destinations[block], block);
            }
        }
    }
}
