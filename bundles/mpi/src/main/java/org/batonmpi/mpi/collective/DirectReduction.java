package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.Objects;
import org.batonmpi.mpi.comm.Channel;
import org.batonmpi.mpi.data.SharedBuffers;
import org.batonmpi.mpi.op.Lanes;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/**
 * Reduces with no data in messages, where all ranks' buffers are shared: each rank reads its share of every input, and
 * writes it to every result. Only a blocking call can, because the ranks first have to look at each other's buffers.
 */
final class DirectReduction {
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;

    /** A buffer is told as owner, key and offset. A key of zero says that it is not shared. */
    private static final int BUFFER_BYTES = 3 * Long.BYTES;

    /** A rank tells its input, its result and their size. */
    private static final int CARD_BYTES = 2 * BUFFER_BYTES + Long.BYTES;

    private DirectReduction() {}

    /** Returns false, at every rank, if messages have to do it. */
    static boolean tryAllReduce(
            Steps steps, Team team, Reduction op, Data in, long inAt, Data out, long outAt, long bytes) {
        if (bytes < SharedBuffers.SHARED_FROM_BYTES || !(steps instanceof Blocking blocking) || !team.isOnOneHost()) {
            return false;
        }
        Channel channel = team.local;
        int size = channel.size();
        Data table = steps.scratch(Steps.Slot.PARTIAL, (long) size * CARD_BYTES);
        MemorySegment cards = Objects.requireNonNull(table.segment());
        long mine = (long) channel.rank() * CARD_BYTES;
        boolean allowed = in.shared() != null && SharedBuffers.mayBypass(channel.device());
        describe(cards, mine, allowed ? in.shared() : null, inAt);
        describe(cards, mine + BUFFER_BYTES, out.shared(), outAt);
        cards.set(WORD, mine + 2 * BUFFER_BYTES, bytes);
        Exchanges.allGather(steps, team, table, 0, CARD_BYTES);
        if (blocking.hasFailed()) {
            return true;
        }
        for (long at = 0; at < (long) size * CARD_BYTES; at += CARD_BYTES) {
            if (cards.get(WORD, at + Long.BYTES) == 0
                    || cards.get(WORD, at + BUFFER_BYTES + Long.BYTES) == 0
                    || cards.get(WORD, at + 2 * BUFFER_BYTES) != bytes) {
                return false;
            }
        }
        boolean mapped =
                map(team, cards, 0, steps.sent, in, inAt) && map(team, cards, BUFFER_BYTES, steps.received, out, outAt);
        if (!Exchanges.agree(blocking, team, table, mapped)) {
            return blocking.hasFailed();
        }
        try {
            reduceShare(steps, channel, op, bytes);
            // Nobody leaves while another still uses its buffers.
            Exchanges.agree(blocking, team, table, true);
        } finally {
            Reference.reachabilityFence(in);
            Reference.reachabilityFence(out);
        }
        return true;
    }

    private static void describe(MemorySegment cards, long at, @Nullable SharedRegion region, long offset) {
        cards.set(WORD, at + Long.BYTES, region == null ? 0 : region.key());
        if (region != null) {
            cards.set(WORD, at, region.owner());
            cards.set(WORD, at + 2 * Long.BYTES, region.offset() + offset);
        }
    }

    private static boolean map(Team team, MemorySegment cards, long first, Blocks buffers, Data own, long ownAt) {
        buffers.clear();
        for (int rank = 0; rank < team.local.size(); rank++) {
            long at = first + (long) rank * CARD_BYTES;
            if (rank == team.local.rank()) {
                buffers.add(own, ownAt, 0);
                continue;
            }
            Data file = team.peerMemory().open(cards.get(WORD, at), cards.get(WORD, at + Long.BYTES));
            if (file == null) {
                return false;
            }
            buffers.add(file, cards.get(WORD, at + 2 * Long.BYTES), 0);
        }
        return true;
    }

    private static void reduceShare(Steps steps, Channel channel, Reduction op, long bytes) {
        int size = channel.size();
        int rank = channel.rank();
        Blocks inputs = steps.sent;
        Blocks results = steps.received;
        long each = Folds.shareOf(bytes, op.grain(), size);
        long end = Math.min(bytes, (rank + 1) * each);
        int most = Lanes.BYTES - Lanes.BYTES % op.grain();
        Data scratch = steps.scratch(Steps.Slot.INCOMING, size > 2 ? (long) size * most : 0);
        for (long at = rank * each; at < end; at += most) {
            long piece = Math.min(most, end - at);
            steps.operands.clear();
            for (int i = 0; i < size; i++) {
                steps.operands.add(inputs.data(i), inputs.at(i) + at, piece);
            }
            Folds.fold(steps, op, steps.operands, scratch, results.data(rank), results.at(rank) + at, piece);
            for (int i = 0; i < size; i++) {
                steps.copy(results.data(rank), results.at(rank) + at, results.data(i), results.at(i) + at, piece);
            }
        }
    }
}
