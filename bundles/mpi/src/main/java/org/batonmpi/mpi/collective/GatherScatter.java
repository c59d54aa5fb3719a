package org.batonmpi.mpi.collective;

import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** Gathers and scatters, which mirror each other: the root has a block for every rank, and each rank has one. */
final class GatherScatter {
    private GatherScatter() {}

    static @Nullable Runnable run(
            CollectiveState state,
            CollectiveKind call,
            @Nullable Object one,
            long oneOffset,
            long oneCount,
            @Nullable Type oneType,
            @Nullable Object all,
            long allOffset,
            long allCount,
            int @Nullable [] allCounts,
            int @Nullable [] allDispls,
            @Nullable Type allType,
            int root,
            @Nullable Operation request) {
        boolean gathers = call == CollectiveKind.GATHER || call == CollectiveKind.GATHERV;
        boolean isRoot = Collectives.isRoot(state, root);
        boolean hasOwn = root >= 0 && !Collectives.isInPlace(state, one, isRoot);
        Channel channel = state.channel;
        StepExecutor steps = state.begin(call, request);
        RankBlocks own = gathers ? steps.sent : steps.received;
        RankBlocks blocks = gathers ? steps.received : steps.sent;
        if (hasOwn) {
            own.open(steps, one, oneOffset, 0, oneCount, oneType);
        }
        if (isRoot) {
            blocks.openAll(steps, all, allOffset, allCount, allCounts, allDispls, allType, channel.size());
            for (int rank = 0; rank < channel.size(); rank++) {
                if (rank != root) {
                    move(steps, blocks, channel, rank, rank);
                }
            }
            if (hasOwn) {
                steps.sent.copy(steps, gathers ? 0 : root, steps.received, gathers ? root : 0);
            }
        } else if (hasOwn) {
            move(steps, own, channel, root, 0);
        }
        return steps.end();
    }

    private static void move(StepExecutor steps, RankBlocks blocks, Channel channel, int peer, int index) {
        if (blocks == steps.sent) {
            blocks.send(steps, channel, peer, index);
        } else {
            blocks.receive(steps, channel, peer, index);
        }
    }
}
