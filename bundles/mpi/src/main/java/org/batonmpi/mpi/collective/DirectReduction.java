package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.Objects;
import org.batonmpi.mpi.comm.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.mpi.op.Lanes;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.device.SharedMemory;
import org.jspecify.annotations.Nullable;

/**
 * Reduces with no data in messages, where all ranks' buffers are shared: each rank reduces its share of every input, and
 * then copies the other shares from the other ranks' results. Only a blocking call can, because the ranks first have to
 * look at each other's buffers.
 *
 * <p>A rank writes only to its own buffer. So it may leave with an error at any time, without waiting for the others.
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
        boolean allowed = in.shared() != null && channel.device().sharedMemory().mayBypass();
        describe(cards, mine, allowed ? in.shared() : null, inAt);
        describe(cards, mine + BUFFER_BYTES, out.shared(), outAt);
        cards.set(WORD, mine + 2 * BUFFER_BYTES, bytes);
        Exchanges.allGather(steps, team, table, 0, CARD_BYTES);
        if (blocking.hasFailed()) {
            return true;
        }
        boolean inPlace = false;
        for (long at = 0; at < (long) size * CARD_BYTES; at += CARD_BYTES) {
            if (cards.get(WORD, at + Long.BYTES) == 0
                    || cards.get(WORD, at + BUFFER_BYTES + Long.BYTES) == 0
                    || cards.get(WORD, at + 2 * BUFFER_BYTES) != bytes) {
                return false;
            }
            inPlace |= cards.get(WORD, at + Long.BYTES) == cards.get(WORD, at + BUFFER_BYTES + Long.BYTES)
                    && Math.abs(cards.get(WORD, at + 2 * Long.BYTES)
                                    - cards.get(WORD, at + BUFFER_BYTES + 2 * Long.BYTES))
                            < bytes;
        }
        boolean mapped =
                map(team, cards, 0, steps.sent, in, inAt) && map(team, cards, BUFFER_BYTES, steps.received, out, outAt);
        // Messages need the inputs whole, so none is overwritten before all ranks are known to take part.
        if (inPlace && !Exchanges.agree(blocking, team, table, mapped)) {
            return blocking.hasFailed();
        }
        try {
            if (mapped) {
                reduceShare(steps, channel, op, bytes);
            }
            if (!Exchanges.agree(blocking, team, table, mapped)) {
                return blocking.hasFailed();
            }
            copyOtherShares(steps, channel, op, bytes);
            // Nobody leaves while another still reads its buffers, except with an error.
            if (Exchanges.agree(blocking, team, table, true)) {
                // A rank that did leave may have changed what this one read. It is missing here, so this one fails too.
                Exchanges.agree(blocking, team, table, true);
            }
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
        SharedMemory host = team.local.device().sharedMemory();
        buffers.clear();
        for (int rank = 0; rank < team.local.size(); rank++) {
            long at = first + (long) rank * CARD_BYTES;
            if (rank == team.local.rank()) {
                buffers.add(own, ownAt, 0);
                continue;
            }
            MemorySegment file =
                    host.find(team.local.peer(rank), cards.get(WORD, at), cards.get(WORD, at + Long.BYTES));
            if (file == null) {
                return false;
            }
            buffers.add(Buffers.memory(file), cards.get(WORD, at + 2 * Long.BYTES), 0);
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
        }
    }

    private static void copyOtherShares(Steps steps, Channel channel, Reduction op, long bytes) {
        int size = channel.size();
        int rank = channel.rank();
        Blocks results = steps.received;
        long each = Folds.shareOf(bytes, op.grain(), size);
        for (int i = 1; i < size; i++) {
            int from = (rank + i) % size;
            long at = from * each;
            if (at < bytes) {
                steps.copy(
                        results.data(from),
                        results.at(from) + at,
                        results.data(rank),
                        results.at(rank) + at,
                        Math.min(each, bytes - at));
            }
        }
    }
}
