package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.Objects;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.mpi.op.Lanes;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.device.SharedMemory;
import org.jspecify.annotations.Nullable;

/**
 * Reduces with no data in messages, where all ranks' buffers are shared: each rank reads its share of every input, and
 * writes it to every result. Only a blocking call can, because the ranks first have to look at each other's buffers.
 *
 * <p>No rank returns while another uses its buffers. Messages see to that, and after an error {@link Presence} does.
 */
final class DirectReduction {
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;

    // The words of a rank's card. A buffer is told as owner, key and offset. A rank with no ticket cannot take part.
    private static final int INPUT = 0;
    private static final int RESULT = 3;
    private static final int BYTES = 6;
    private static final int TICKET = 7;
    private static final int CARD_BYTES = 8 * Long.BYTES;

    private DirectReduction() {}

    /** Returns false, at every rank, if messages have to do it. */
    static boolean tryAllReduce(
            Steps steps, Team team, Reduction op, Data in, long inAt, Data out, long outAt, long bytes) {
        if (bytes < SharedBuffers.SHARED_FROM_BYTES || !(steps instanceof Blocking blocking) || !team.isOnOneHost()) {
            return false;
        }
        Channel channel = team.local;
        // The table has room for the votes, and then a card for each rank.
        Data table = steps.scratch(Steps.Slot.PARTIAL, cardAt(channel, channel.size()));
        MemorySegment cards = Objects.requireNonNull(table.segment());
        MemorySegment own = in.shared() == null ? null : tryMapOwn(channel, out.shared());
        long ticket = own == null ? Presence.NONE : Presence.enter(own);
        boolean exposed = false;
        try {
            long mine = cardAt(channel, channel.rank());
            describe(cards, mine + INPUT * Long.BYTES, in.shared(), inAt);
            describe(cards, mine + RESULT * Long.BYTES, out.shared(), outAt);
            cards.set(WORD, mine + BYTES * Long.BYTES, bytes);
            cards.set(WORD, mine + TICKET * Long.BYTES, ticket);
            Exchanges.allGather(steps, team, table, cardAt(channel, 0), CARD_BYTES);
            if (blocking.hasFailed() || own == null || !allTakePart(channel, cards, bytes)) {
                return blocking.hasFailed();
            }
            exposed = map(channel, cards, INPUT, steps.sent, in, inAt)
                    && map(channel, cards, RESULT, steps.received, out, outAt);
            if (!Exchanges.agree(blocking, team, table, exposed)) {
                return blocking.hasFailed();
            }
            Presence.setWorking(own, ticket, true);
            boolean present = allArePresent(channel, cards, steps.received);
            if (present) {
                reduceShare(steps, channel, op, bytes);
            }
            Presence.setWorking(own, ticket, false);
            if (Exchanges.agree(blocking, team, table, present)) {
                exposed = false;
            } else {
                blocking.fail("a rank has left the reduction with an error");
            }
            return true;
        } finally {
            if (own != null && ticket != Presence.NONE) {
                Presence.leave(own, ticket);
            }
            if (exposed) {
                awaitPeers(channel, cards, steps.received);
            }
            Reference.reachabilityFence(in);
            Reference.reachabilityFence(out);
        }
    }

    private static @Nullable MemorySegment tryMapOwn(Channel channel, @Nullable SharedRegion result) {
        SharedMemory host = channel.device().sharedMemory();
        return result == null || !host.mayBypass()
                ? null
                : host.find(channel.peer(channel.rank()), result.owner(), result.key());
    }

    private static long cardAt(Channel channel, int rank) {
        return (Math.ceilDiv(channel.size(), CARD_BYTES) + (long) rank) * CARD_BYTES;
    }

    private static long word(Channel channel, MemorySegment cards, int rank, int index) {
        return cards.get(WORD, cardAt(channel, rank) + (long) index * Long.BYTES);
    }

    private static void describe(MemorySegment cards, long at, @Nullable SharedRegion region, long offset) {
        if (region != null) {
            cards.set(WORD, at, region.owner());
            cards.set(WORD, at + Long.BYTES, region.key());
            cards.set(WORD, at + 2 * Long.BYTES, region.offset() + offset);
        }
    }

    private static boolean allTakePart(Channel channel, MemorySegment cards, long bytes) {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (word(channel, cards, rank, TICKET) == Presence.NONE || word(channel, cards, rank, BYTES) != bytes) {
                return false;
            }
        }
        return true;
    }

    private static boolean map(Channel channel, MemorySegment cards, int which, Blocks buffers, Data own, long ownAt) {
        SharedMemory host = channel.device().sharedMemory();
        buffers.clear();
        for (int rank = 0; rank < channel.size(); rank++) {
            if (rank == channel.rank()) {
                buffers.add(own, ownAt, 0);
                continue;
            }
            MemorySegment file = host.find(
                    channel.peer(rank), word(channel, cards, rank, which), word(channel, cards, rank, which + 1));
            if (file == null) {
                return false;
            }
            buffers.add(Buffers.memory(file), word(channel, cards, rank, which + 2), 0);
        }
        return true;
    }

    private static boolean allArePresent(Channel channel, MemorySegment cards, Blocks results) {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (rank != channel.rank()
                    && !Presence.isPresent(fileOf(results, rank), word(channel, cards, rank, TICKET))) {
                return false;
            }
        }
        return true;
    }

    private static void awaitPeers(Channel channel, MemorySegment cards, Blocks results) {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (rank != channel.rank()) {
                SharedRegion peer =
                        SharedRegion.of(word(channel, cards, rank, RESULT), word(channel, cards, rank, RESULT + 1), 0);
                Presence.awaitIdle(fileOf(results, rank), word(channel, cards, rank, TICKET), peer);
            }
        }
    }

    private static MemorySegment fileOf(Blocks results, int rank) {
        return Objects.requireNonNull(results.data(rank).segment());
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
