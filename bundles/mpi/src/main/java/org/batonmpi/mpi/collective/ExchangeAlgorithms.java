package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.spi.Data;

/** Algorithms that move blocks between ranks. Block i belongs to rank i. */
final class ExchangeAlgorithms {
    /** How many peers a rank talks to in one round. */
    private static final int WINDOW = 32;

    /** Up to this size in all, many ranks gather at one and broadcast, which takes few messages. */
    private static final int RELAY_UP_TO_BYTES = 64 << 10;

    private static final int RELAY_FROM_RANKS = 5;

    /** A word travels in a barrier, so that an empty message can tell of a failure. */
    static final int TOKEN_BYTES = Long.BYTES;

    private ExchangeAlgorithms() {}

    static void barrier(StepExecutor steps, CollectiveState state) {
        if (state.tryOnBoard(steps, null, Data.EMPTY, 0, Data.EMPTY, 0, 0)) {
            return;
        }
        Channel local = state.local;
        int size = local.size();
        Data token = steps.scratch(StepExecutor.Slot.INCOMING, 2 * TOKEN_BYTES);
        if (state.isInter() || (size > 2 && state.isOnOneHost())) {
            TreeAlgorithms.arrive(steps, state, token);
            if (state.isInter()) {
                swapAtLeaders(steps, state, token, 0, token, TOKEN_BYTES, TOKEN_BYTES);
            }
            TreeAlgorithms.broadcast(steps, state, 0, token, 0, TOKEN_BYTES);
            return;
        }
        for (int distance = 1; distance < size; distance *= 2) {
            int to = local.rank() + distance;
            int from = local.rank() - distance;
            steps.send(local, to < size ? to : to - size, token, 0, TOKEN_BYTES);
            steps.receive(local, from >= 0 ? from : from + size, token, TOKEN_BYTES, TOKEN_BYTES);
            steps.await();
        }
    }

    /** Tells whether every rank of the local group votes yes. The table has a byte for each. */
    static boolean agree(BlockingExecutor steps, CollectiveState state, Data table, boolean vote) {
        MemorySegment votes = Objects.requireNonNull(table.segment());
        votes.set(ValueLayout.JAVA_BOOLEAN, state.local.rank(), vote);
        allGather(steps, state, table, 0, 1);
        boolean all = !steps.hasFailed();
        for (int rank = 0; rank < state.local.size(); rank++) {
            all &= votes.get(ValueLayout.JAVA_BOOLEAN, rank);
        }
        return all;
    }

    /** Has the first ranks of an intercommunicator's two groups exchange data. */
    static void swapAtLeaders(
            StepExecutor steps, CollectiveState state, Data out, long outAt, Data in, long inAt, long bytes) {
        if (state.local.rank() == 0) {
            steps.send(state.channel, 0, out, outAt, bytes);
            steps.receive(state.channel, 0, in, inAt, bytes);
            steps.await();
        }
    }

    /** Sends each rank its block of {@link StepExecutor#sent} and receives its block of {@link StepExecutor#received}. */
    @DontInline
    static void allToAll(StepExecutor steps, Channel channel, boolean inter, boolean copyOwn) {
        int size = channel.size();
        int rank = channel.rank();
        for (int i = inter ? 0 : 1; i < size; i++) {
            int to = (rank + i) % size;
            int from = Math.floorMod(rank - i, size);
            steps.sent.send(steps, channel, to, to);
            steps.received.receive(steps, channel, from, from);
            if (!inter && i % WINDOW == 0) {
                steps.await();
            }
        }
        if (copyOwn) {
            steps.sent.copy(steps, rank, steps.received, rank);
        }
        steps.await();
    }

    /** Completes, within the local group, an array of equal blocks of which each rank has its own. */
    @DontInline
    static void allGather(StepExecutor steps, CollectiveState state, Data data, long at, long each) {
        Channel channel = state.local;
        int size = channel.size();
        int rank = channel.rank();
        if (size >= RELAY_FROM_RANKS && size * each <= RELAY_UP_TO_BYTES) {
            // Each run of ranks hands its blocks to the first rank of the run before.
            int radix = state.isOnOneHost() ? 8 : 2;
            for (int span = 1; span < size && rank % span == 0; span *= radix) {
                int first = rank & -(span * radix);
                for (int child = first + span; child < Math.min(size, first + span * radix); child += span) {
                    long bytes = Math.min(span, size - child) * each;
                    if (rank == first) {
                        steps.receive(channel, child, data, at + child * each, bytes);
                    } else if (rank == child) {
                        steps.send(channel, first, data, at + child * each, bytes);
                    }
                }
                steps.await();
            }
            TreeAlgorithms.broadcast(steps, state, 0, data, at, size * each);
            return;
        }
        for (int i = 1; i < size; i++) {
            int from = (rank - i + size) % size;
            steps.send(channel, (rank + i) % size, data, at + rank * each, each);
            steps.receive(channel, from, data, at + from * each, each);
            if (i % WINDOW == 0) {
                steps.await();
            }
        }
        steps.await();
    }
}
