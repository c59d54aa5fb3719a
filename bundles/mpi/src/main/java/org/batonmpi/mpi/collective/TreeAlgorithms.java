package org.batonmpi.mpi.collective;

import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;

/**
 * Algorithms on a tree whose subtrees are runs of ranks, so that operands meet in rank order. The root leads every
 * subtree that it is in, and the first rank leads the others. A power of two as radix keeps the order of
 * {@link ReductionAlgorithms#fold}.
 */
final class TreeAlgorithms {
    /** On one host a message costs little and a round may cost a context switch, so small data takes a wide tree. */
    private static final int WIDE_RADIX = 8;

    private static final int WIDE_UP_TO_BYTES = 8 << 10;
    private static final int SCATTER_FROM_BYTES = 256 << 10;

    private TreeAlgorithms() {}

    private static int radix(CollectiveState state, long bytes) {
        return bytes <= WIDE_UP_TO_BYTES && state.isOnOneHost() ? WIDE_RADIX : 2;
    }

    private static int leader(int first, int span, int root) {
        return root >= first && root - first < span ? root : first;
    }

    @DontInline
    static void broadcast(StepExecutor steps, CollectiveState state, int root, Data data, long at, long bytes) {
        Channel channel = state.local;
        int size = channel.size();
        if (size > 2 && bytes >= SCATTER_FROM_BYTES && !state.isOnOneHost()) {
            scatterThenRing(steps, channel, root, data, at, bytes);
            return;
        }
        int rank = channel.rank();
        int radix = radix(state, bytes);
        int shift = Integer.numberOfTrailingZeros(radix);
        int top = 1;
        while (top < size) {
            top <<= shift;
        }
        for (int span = top >> shift; span > 0; span >>= shift) {
            int first = rank & -(span * radix);
            int parent = leader(first, span * radix, root);
            if (parent == rank) {
                for (int child = first; child < Math.min(size, first + span * radix); child += span) {
                    if (leader(child, span, root) != rank) {
                        steps.send(channel, child, data, at, bytes);
                    }
                }
            } else if (leader(rank & -span, span, root) == rank) {
                steps.receive(channel, parent, data, at, bytes);
                steps.await();
            }
        }
        steps.await();
    }

    /** Puts each byte on each link about twice, where a tree puts all of them on the root's link many times. */
    private static void scatterThenRing(StepExecutor steps, Channel channel, int root, Data data, long at, long bytes) {
        int size = channel.size();
        int rank = channel.rank();
        RankBlocks pieces = ReductionAlgorithms.split(steps.operands, data, at, bytes, 1, size);
        for (int other = 0; other < size; other++) {
            if (rank == root && other != root) {
                pieces.send(steps, channel, other, other);
            }
        }
        if (rank != root) {
            pieces.receive(steps, channel, root, rank);
        }
        steps.await();
        int next = (rank + 1) % size;
        for (int turn = 0; turn < size - 1; turn++) {
            if (next != root) {
                pieces.send(steps, channel, next, (rank - turn + size) % size);
            }
            if (rank != root) {
                pieces.receive(steps, channel, (rank - 1 + size) % size, (rank - turn - 1 + size) % size);
            }
            steps.await();
        }
    }

    /** Reduces to {@code out} at the root, which may be the very place of its input. Others do not use it. */
    @DontInline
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
        Channel channel = state.local;
        int size = channel.size();
        int rank = channel.rank();
        int radix = radix(state, bytes);
        Data own = in;
        long ownAt = inAt;
        for (int span = 1; span < size; span *= radix) {
            int first = rank & -(span * radix);
            int parent = leader(first, span * radix, root);
            if (parent != rank) {
                steps.send(channel, parent, own, ownAt, bytes);
                steps.await();
                return;
            }
            int operands = Math.min(radix, Math.ceilDiv(size - first, span));
            if (operands > 1) {
                Data partial = rank == root ? out : steps.scratch(StepExecutor.Slot.PARTIAL, bytes);
                long partialAt = rank == root ? outAt : 0;
                ReductionAlgorithms.gather(
                        steps, channel, first, span, operands, op, own, ownAt, partial, partialAt, bytes);
                own = partial;
                ownAt = partialAt;
            }
        }
        steps.copy(own, ownAt, out, outAt, bytes);
    }

    /** Returns at rank 0 when every rank of the local group has called it. */
    static void arrive(StepExecutor steps, CollectiveState state, Data token) {
        Channel channel = state.local;
        int rank = channel.rank();
        int radix = radix(state, 1);
        for (int span = 1; span < channel.size(); span *= radix) {
            int first = rank & -(span * radix);
            if (first != rank) {
                steps.send(channel, first, token, 0, ExchangeAlgorithms.TOKEN_BYTES);
                steps.await();
                return;
            }
            for (int child = first + span; child < Math.min(channel.size(), first + span * radix); child += span) {
                steps.receive(channel, child, token, 0, ExchangeAlgorithms.TOKEN_BYTES);
            }
            steps.await();
        }
    }
}
