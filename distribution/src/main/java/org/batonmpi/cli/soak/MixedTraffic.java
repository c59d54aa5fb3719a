package org.batonmpi.cli.soak;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Status;

/**
 * Rounds of messages between every two ranks: tiny to large, standard and synchronous, in arrays and shared buffers.
 * Every word says which message it belongs to, so one that is lost, repeated, reordered or damaged is an exception.
 */
public final class MixedTraffic {
    /** The most words of each message in a batch, but the last. */
    private static final int[] CAPACITIES = {4, 600, 1, 16_000, 8, 40_000};

    private static final int BATCH = CAPACITIES.length + 1;
    private static final int SYNCHRONOUS_SLOT = 2;

    /** Where a batch is when a round is disturbed. Its ordinal is its tag. */
    private enum BatchStage {
        MOVING,
        UNMATCHED,
        UNSENT
    }

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final int size = world.getSize();
    private final Map<BufferKey, LongBuffer> buffers = new HashMap<>();
    private final long seed;
    private final int largestWords;
    private long round;
    private long messages;
    private long bytes;

    private record BufferKey(BatchStage stage, int from, int to, int slot, boolean shared) {}

    /** One message, as both of its ends work it out. */
    private record ExpectedMessage(LongBuffer buffer, int words, long first, boolean synchronous) {
        Object memory() {
            return buffer.hasArray() ? buffer.array() : buffer;
        }
    }

    private record PendingMessage(ExpectedMessage expected, Request request) {}

    /** Every rank must give the same arguments. A word is eight bytes. */
    public MixedTraffic(long seed, int largestWords) {
        this.seed = seed;
        this.largestWords = largestWords;
    }

    /** Returns how many messages this rank has received and checked. */
    public long messages() {
        return messages;
    }

    /** Returns their total size. */
    public long bytes() {
        return bytes;
    }

    /**
     * Runs a round on all ranks. While {@code disturbance} runs there are transfers under way, posted receives, and
     * large and synchronous sends that nothing has matched.
     */
    public void round(Runnable disturbance) {
        List<PendingMessage> receives = new ArrayList<>();
        List<Request> sends = new ArrayList<>();
        post(BatchStage.UNSENT, receives);
        post(BatchStage.MOVING, receives);
        send(BatchStage.UNMATCHED, sends);
        send(BatchStage.MOVING, sends);
        disturbance.run();
        send(BatchStage.UNSENT, sends);
        receiveUnmatched();
        for (PendingMessage posted : receives) {
            check(posted.expected(), posted.request().waitStatus());
        }
        Request.waitAll(sends.toArray(Request[]::new));
        long[] sum = {round + rank};
        world.allReduce(sum, 1, MPI.LONG, MPI.SUM);
        require(sum[0] == round * size + size * (size - 1L) / 2, "a wrong sum");
        round++;
    }

    private void post(BatchStage stage, List<PendingMessage> receives) {
        for (int peer = 0; peer < size; peer++) {
            for (int slot = 0; peer != rank && slot < BATCH; slot++) {
                ExpectedMessage expected = expected(stage, peer, rank, slot);
                int capacity = expected.buffer().capacity();
                receives.add(new PendingMessage(
                        expected, world.iRecv(expected.memory(), capacity, MPI.LONG, peer, stage.ordinal())));
            }
        }
    }

    private void send(BatchStage stage, List<Request> sends) {
        for (int peer = 0; peer < size; peer++) {
            for (int slot = 0; peer != rank && slot < BATCH; slot++) {
                ExpectedMessage expected = expected(stage, rank, peer, slot);
                for (int i = 0; i < expected.words(); i++) {
                    expected.buffer().put(i, expected.first() + i);
                }
                sends.add(
                        expected.synchronous()
                                ? world.isSend(expected.memory(), expected.words(), MPI.LONG, peer, stage.ordinal())
                                : world.iSend(expected.memory(), expected.words(), MPI.LONG, peer, stage.ordinal()));
            }
        }
    }

    private void receiveUnmatched() {
        int tag = BatchStage.UNMATCHED.ordinal();
        int[] seen = new int[size];
        for (int left = (size - 1) * BATCH; left > 0; left--) {
            int peer = world.probe(MPI.ANY_SOURCE, tag).getSource();
            require(seen[peer] < BATCH, "one message too many from rank " + peer);
            ExpectedMessage expected = expected(BatchStage.UNMATCHED, peer, rank, seen[peer]++);
            check(expected, world.recv(expected.memory(), expected.buffer().capacity(), MPI.LONG, peer, tag));
        }
    }

    private ExpectedMessage expected(BatchStage stage, int from, int to, int slot) {
        long number =
                (((round * BatchStage.values().length + stage.ordinal()) * size + from) * size + to) * BATCH + slot;
        SplittableRandom random = new SplittableRandom(seed << 40 ^ number);
        int capacity = slot < CAPACITIES.length ? CAPACITIES[slot] : largestWords;
        boolean sharedAtSender = random.nextBoolean();
        boolean sharedAtReceiver = random.nextBoolean();
        BufferKey place = new BufferKey(stage, from, to, slot, rank == from ? sharedAtSender : sharedAtReceiver);
        LongBuffer buffer = buffers.computeIfAbsent(
                place, _ -> place.shared() ? MPI.newLongBuffer(capacity) : LongBuffer.allocate(capacity));
        boolean synchronous = slot == SYNCHRONOUS_SLOT || (slot < CAPACITIES.length && random.nextInt(4) == 0);
        return new ExpectedMessage(buffer, random.nextInt(capacity / 2, capacity + 1), random.nextLong(), synchronous);
    }

    private void check(ExpectedMessage expected, Status status) {
        String name = "a message from rank " + status.getSource() + " with tag " + status.getTag();
        int words = status.getCount(MPI.LONG);
        require(words == expected.words(), name + " of " + words + " words in place of " + expected.words());
        int right = 0;
        while (right < words && expected.buffer().get(right) == expected.first() + right) {
            right++;
        }
        require(right == words, name + " whose word " + right + " of " + words + " is wrong");
        messages++;
        bytes += (long) words * Long.BYTES;
    }

    private void require(boolean condition, String what) {
        if (!condition) {
            throw new IllegalStateException("in round " + round + ", rank " + rank + " got " + what);
        }
    }
}
