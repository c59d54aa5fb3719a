package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.Objects;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.mpi.op.OperandArrays;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.device.SharedMemory;
import org.jspecify.annotations.Nullable;

/**
 * Reduces with no data in messages, where all ranks' buffers are shared: each rank reads its share of every input, and
 * writes it to every result. Only a blocking call can, because the ranks first have to look at each other's buffers.
 *
 * <p>No rank returns while another uses its buffers. Messages see to that, and after an error {@link PresenceWord} does.
 */
final class DirectReduction {
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;

    // The words of a rank's descriptor. A buffer is told as owner, key and offset. A rank with no ticket cannot take
    // part.
    private static final int INPUT = 0;
    private static final int RESULT = 3;
    private static final int BYTES = 6;
    private static final int TICKET = 7;
    private static final int DESCRIPTOR_BYTES = 8 * Long.BYTES;

    private DirectReduction() {}

    /** Returns false, at every rank, if messages have to do it. */
    static boolean tryAllReduce(
            StepExecutor steps,
            CollectiveState state,
            Reduction op,
            Data in,
            long inAt,
            Data out,
            long outAt,
            long bytes) {
        if (bytes < SharedBuffers.SHARED_FROM_BYTES
                || !(steps instanceof BlockingExecutor blocking)
                || !state.isOnOneHost()) {
            return false;
        }
        Channel channel = state.local;
        // The table has room for the votes, and then a descriptor for each rank.
        Data table = steps.scratch(StepExecutor.Slot.PARTIAL, descriptorAt(channel, channel.size()));
        MemorySegment descriptors = Objects.requireNonNull(table.segment());
        MemorySegment own = in.shared() == null ? null : tryMapOwn(channel, out.shared());
        long ticket = own == null ? PresenceWord.NONE : PresenceWord.enter(own);
        boolean exposed = false;
        try {
            long mine = descriptorAt(channel, channel.rank());
            describe(descriptors, mine + INPUT * Long.BYTES, in.shared(), inAt);
            describe(descriptors, mine + RESULT * Long.BYTES, out.shared(), outAt);
            descriptors.set(WORD, mine + BYTES * Long.BYTES, bytes);
            descriptors.set(WORD, mine + TICKET * Long.BYTES, ticket);
            ExchangeAlgorithms.allGather(steps, state, table, descriptorAt(channel, 0), DESCRIPTOR_BYTES);
            if (blocking.hasFailed() || own == null || !allTakePart(channel, descriptors, bytes)) {
                return blocking.hasFailed();
            }
            exposed = map(channel, descriptors, INPUT, steps.sent, in, inAt)
                    && map(channel, descriptors, RESULT, steps.received, out, outAt);
            if (!ExchangeAlgorithms.agree(blocking, state, table, exposed)) {
                return blocking.hasFailed();
            }
            PresenceWord.setWorking(own, ticket, true);
            boolean present = allArePresent(channel, descriptors, steps.received);
            if (present) {
                reduceShare(steps, channel, op, bytes);
            }
            PresenceWord.setWorking(own, ticket, false);
            if (ExchangeAlgorithms.agree(blocking, state, table, present)) {
                exposed = false;
            } else {
                blocking.fail("a rank has left the reduction with an error");
            }
            return true;
        } finally {
            if (own != null && ticket != PresenceWord.NONE) {
                PresenceWord.leave(own, ticket);
            }
            if (exposed) {
                awaitPeers(channel, descriptors, steps.received);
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

    private static long descriptorAt(Channel channel, int rank) {
        return (Math.ceilDiv(channel.size(), DESCRIPTOR_BYTES) + (long) rank) * DESCRIPTOR_BYTES;
    }

    private static long word(Channel channel, MemorySegment descriptors, int rank, int index) {
        return descriptors.get(WORD, descriptorAt(channel, rank) + (long) index * Long.BYTES);
    }

    private static void describe(MemorySegment descriptors, long at, @Nullable SharedRegion region, long offset) {
        if (region != null) {
            descriptors.set(WORD, at, region.owner());
            descriptors.set(WORD, at + Long.BYTES, region.key());
            descriptors.set(WORD, at + 2 * Long.BYTES, region.offset() + offset);
        }
    }

    private static boolean allTakePart(Channel channel, MemorySegment descriptors, long bytes) {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (word(channel, descriptors, rank, TICKET) == PresenceWord.NONE
                    || word(channel, descriptors, rank, BYTES) != bytes) {
                return false;
            }
        }
        return true;
    }

    private static boolean map(
            Channel channel, MemorySegment descriptors, int which, RankBlocks buffers, Data own, long ownAt) {
        SharedMemory host = channel.device().sharedMemory();
        buffers.clear();
        for (int rank = 0; rank < channel.size(); rank++) {
            if (rank == channel.rank()) {
                buffers.add(own, ownAt, 0);
                continue;
            }
            MemorySegment file = host.find(
                    channel.peer(rank),
                    word(channel, descriptors, rank, which),
                    word(channel, descriptors, rank, which + 1));
            if (file == null) {
                return false;
            }
            buffers.add(Buffers.memory(file), word(channel, descriptors, rank, which + 2), 0);
        }
        return true;
    }

    private static boolean allArePresent(Channel channel, MemorySegment descriptors, RankBlocks results) {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (rank != channel.rank()
                    && !PresenceWord.isPresent(fileOf(results, rank), word(channel, descriptors, rank, TICKET))) {
                return false;
            }
        }
        return true;
    }

    private static void awaitPeers(Channel channel, MemorySegment descriptors, RankBlocks results) {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (rank != channel.rank()) {
                SharedRegion peer = SharedRegion.of(
                        word(channel, descriptors, rank, RESULT), word(channel, descriptors, rank, RESULT + 1), 0);
                PresenceWord.awaitIdle(fileOf(results, rank), word(channel, descriptors, rank, TICKET), peer);
            }
        }
    }

    private static MemorySegment fileOf(RankBlocks results, int rank) {
        return Objects.requireNonNull(results.data(rank).segment());
    }

    private static void reduceShare(StepExecutor steps, Channel channel, Reduction op, long bytes) {
        int size = channel.size();
        int rank = channel.rank();
        RankBlocks inputs = steps.sent;
        RankBlocks results = steps.received;
        long each = ReductionAlgorithms.shareOf(bytes, op.grain(), size);
        long end = Math.min(bytes, (rank + 1) * each);
        int most = OperandArrays.BYTES - OperandArrays.BYTES % op.grain();
        Data scratch = steps.scratch(StepExecutor.Slot.INCOMING, size > 2 ? (long) size * most : 0);
        for (long at = rank * each; at < end; at += most) {
            long piece = Math.min(most, end - at);
            steps.operands.clear();
            for (int i = 0; i < size; i++) {
                steps.operands.add(inputs.data(i), inputs.at(i) + at, piece);
            }
            ReductionAlgorithms.fold(
                    steps, op, steps.operands, scratch, results.data(rank), results.at(rank) + at, piece);
            for (int i = 0; i < size; i++) {
                steps.copy(results.data(rank), results.at(rank) + at, results.data(i), results.at(i) + at, piece);
            }
        }
    }
}
