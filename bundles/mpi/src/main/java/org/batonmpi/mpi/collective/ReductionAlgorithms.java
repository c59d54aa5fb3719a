package org.batonmpi.mpi.collective;

import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;

/**
 * The algorithms of reductions. All combine the ranks' operands in one order, ((0 1) (2 3)) ((4 5) 6) and so on, so
 * the bits of a result depend on neither the algorithm nor the rank that computes it.
 */
final class ReductionAlgorithms {
    /** From this size for each rank, sharing the work pays for the further messages. */
    private static final int SHARE_FROM_BYTES = 4 << 10;

    /** Combining out of the transport saves a copy, which matters from this size. */
    private static final int STREAM_FROM_BYTES = 1 << 10;

    private static final int SEGMENT_SHARE_BYTES = 512 << 10;
    private static final int MAX_SEGMENT_BYTES = 8 << 20;

    private ReductionAlgorithms() {}

    /** Cuts data into nearly equal blocks, at multiples of the grain and of a cache line. */
    static RankBlocks split(RankBlocks blocks, Data data, long at, long bytes, int grain, int parts) {
        long each = shareOf(bytes, grain, parts);
        blocks.clear();
        for (int i = 0; i < parts; i++) {
            long start = Math.min(bytes, i * each);
            blocks.add(data, at + start, Math.min(each, bytes - start));
        }
        return blocks;
    }

    static long shareOf(long bytes, int grain, int parts) {
        long unit = 64L * grain;
        return Math.ceilDiv(bytes, unit * parts) * unit;
    }

    /** Combines two or more operands. The scratch memory has a place for each, where it may already lie. */
    @DontInline
    static void fold(
            StepExecutor steps, Reduction op, RankBlocks operands, Data scratch, Data out, long outAt, long bytes) {
        int count = operands.size();
        for (int span = 1; span < count; span *= 2) {
            for (int i = 0; i + span < count; i += 2 * span) {
                Data result = 2 * span >= count ? out : scratch;
                long resultAt = 2 * span >= count ? outAt : i * bytes;
                int right = i + span;
                steps.combine(
                        op,
                        operands.data(i),
                        operands.at(i),
                        operands.data(right),
                        operands.at(right),
                        result,
                        resultAt,
                        bytes);
                operands.set(i, result, resultAt, bytes);
            }
        }
    }

    /**
     * Receives an operand from each of {@code count} runs of {@code span} ranks, except the one that this rank is in,
     * ends the round and combines them with its own.
     */
    static void gather(
            StepExecutor steps,
            Channel channel,
            int first,
            int span,
            int count,
            Reduction op,
            Data own,
            long ownAt,
            Data out,
            long outAt,
            long bytes) {
        int mine = (channel.rank() - first) / span;
        if (count == 2 && isWorthStreaming(op, bytes)) {
            steps.receiveCombining(channel, first + (1 - mine) * span, op, own, ownAt, out, outAt, bytes);
            steps.await();
            return;
        }
        Data incoming = steps.scratch(StepExecutor.Slot.INCOMING, count * bytes);
        RankBlocks operands = steps.operands;
        operands.clear();
        for (int i = 0; i < count; i++) {
            if (i == mine) {
                operands.add(own, ownAt, bytes);
            } else {
                operands.add(incoming, i * bytes, bytes);
                operands.receive(steps, channel, first + i * span, i);
            }
        }
        steps.await();
        fold(steps, op, operands, incoming, out, outAt, bytes);
    }

    /** Reduces block i of every rank at rank i. The result may lie in this rank's own block, but in no other. */
    static void scatter(StepExecutor steps, Channel channel, Reduction op, RankBlocks blocks, Data out, long outAt) {
        int size = channel.size();
        int rank = channel.rank();
        if (size == 1) {
            steps.copy(blocks.data(0), blocks.at(0), out, outAt, blocks.bytes(0));
            return;
        }
        for (int i = 1; i < size; i++) {
            blocks.send(steps, channel, (rank + i) % size, (rank + i) % size);
        }
        gather(steps, channel, 0, 1, size, op, blocks.data(rank), blocks.at(rank), out, outAt, blocks.bytes(rank));
    }

    private static boolean isWorthStreaming(Reduction op, long bytes) {
        return op.streams() && bytes >= STREAM_FROM_BYTES;
    }

    private static boolean isWorthSharing(Reduction op, long bytes, int size) {
        return size > 1 && bytes >= (long) SHARE_FROM_BYTES * size && op.grain() > 0;
    }

    static void reduce(
            StepExecutor steps,
            CollectiveState state,
            int root,
            Reduction op,
            Data in,
            long inAt,
            Data out,
            long outAt,
            long bytes) {
        int size = state.local.size();
        if (isWorthSharing(op, bytes, size) && (size > 2 || !op.streams())) {
            share(steps, state.local, root, op, in, inAt, out, outAt, bytes);
        } else {
            TreeAlgorithms.reduce(steps, state, root, op, in, inAt, out, outAt, bytes);
        }
    }

    static void allReduce(
            StepExecutor steps,
            CollectiveState state,
            Reduction op,
            Data in,
            long inAt,
            Data out,
            long outAt,
            long bytes) {
        if (state.tryOnBoard(steps, op, in, inAt, out, outAt, bytes)) {
            return;
        }
        Channel channel = state.local;
        int size = channel.size();
        if (isWorthSharing(op, bytes, size)) {
            int ordinary = steps.signature;
            steps.signature = CollectiveKind.withCode(
                    CollectiveKind.DIRECT_ALL_REDUCE.signature(), op.type().code());
            boolean done = DirectReduction.tryAllReduce(steps, state, op, in, inAt, out, outAt, bytes);
            steps.signature = ordinary;
            if (!done) {
                share(steps, channel, -1, op, in, inAt, out, outAt, bytes);
            }
        } else if (size == 2 || (size > 2 && Integer.bitCount(size) == 1 && !state.isOnOneHost())) {
            byDoubling(steps, channel, op, in, inAt, out, outAt, bytes);
        } else {
            TreeAlgorithms.reduce(steps, state, 0, op, in, inAt, out, outAt, bytes);
            TreeAlgorithms.broadcast(steps, state, 0, out, outAt, bytes);
        }
    }

    private static void byDoubling(
            StepExecutor steps, Channel channel, Reduction op, Data in, long inAt, Data out, long outAt, long bytes) {
        Data incoming = steps.scratch(StepExecutor.Slot.INCOMING, bytes);
        Data own = in;
        long ownAt = inAt;
        for (int distance = 1; distance < channel.size(); distance *= 2) {
            int partner = channel.rank() ^ distance;
            steps.send(channel, partner, own, ownAt, bytes);
            steps.receive(channel, partner, incoming, 0, bytes);
            steps.await();
            if (partner < channel.rank()) {
                steps.combine(op, incoming, 0, own, ownAt, out, outAt, bytes);
            } else {
                steps.combine(op, own, ownAt, incoming, 0, out, outAt, bytes);
            }
            own = out;
            ownAt = outAt;
        }
    }

    /**
     * Has each rank reduce a share and send it to the root, or with a root of -1 to all. It goes by segments, which
     * bounds the scratch memory.
     */
    private static void share(
            StepExecutor steps,
            Channel channel,
            int root,
            Reduction op,
            Data in,
            long inAt,
            Data out,
            long outAt,
            long bytes) {
        int size = channel.size();
        int rank = channel.rank();
        boolean receives = root < 0 || root == rank;
        long wanted = Math.max(SHARE_FROM_BYTES, Math.min(SEGMENT_SHARE_BYTES, MAX_SEGMENT_BYTES / size));
        long segment = size * shareOf(wanted, op.grain(), 1);
        for (long done = 0; done < bytes; done += segment) {
            long length = Math.min(segment, bytes - done);
            RankBlocks inputs = split(steps.sent, in, inAt + done, length, op.grain(), size);
            RankBlocks results = split(steps.received, out, outAt + done, length, op.grain(), size);
            if (!receives) {
                results.set(rank, steps.scratch(StepExecutor.Slot.PARTIAL, results.bytes(0)), 0, results.bytes(rank));
            }
            scatter(steps, channel, op, inputs, results.data(rank), results.at(rank));
            for (int i = 1; i < size; i++) {
                int to = (rank + i) % size;
                int from = (rank - i + size) % size;
                if (root < 0 || root == to) {
                    results.send(steps, channel, to, rank);
                }
                if (receives) {
                    results.receive(steps, channel, from, from);
                }
            }
            steps.await();
        }
    }

    /** Has each of the first {@code size} ranks reduce its operand and those before it, in a round for each bit. */
    static void scan(
            StepExecutor steps,
            Channel channel,
            int size,
            Reduction op,
            Data in,
            long inAt,
            Data out,
            long outAt,
            long bytes) {
        int rank = channel.rank();
        Data own = in;
        long ownAt = inAt;
        for (int distance = 1; distance < size; distance *= 2) {
            boolean sends = rank + distance < size;
            if (sends) {
                steps.send(channel, rank + distance, own, ownAt, bytes);
            }
            if (rank < distance) {
                continue;
            }
            // The result may overwrite what is being sent, and must then wait for the end of the round.
            if (!sends && isWorthStreaming(op, bytes)) {
                steps.receiveCombining(channel, rank - distance, op, own, ownAt, out, outAt, bytes);
                steps.await();
            } else {
                Data incoming = steps.scratch(StepExecutor.Slot.INCOMING, bytes);
                steps.receive(channel, rank - distance, incoming, 0, bytes);
                steps.await();
                steps.combine(op, incoming, 0, own, ownAt, out, outAt, bytes);
            }
            own = out;
            ownAt = outAt;
        }
        steps.await();
        steps.copy(own, ownAt, out, outAt, bytes);
    }
}
