package org.batonmpi.mpi.io;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/**
 * A collective access in which a few ranks, the aggregators, touch the file in large stripes for all.
 *
 * <p>In each round every aggregator has one stripe. Every rank sends it the list of its pieces there, and their bytes
 * then travel between the rank's buffer and their places in the stripe. A write leaves out the bytes that no rank
 * covers, so nothing is read back.
 */
final class TwoPhase {
    private static final long FINISHED = Long.MAX_VALUE;

    private final FileGroup group;
    private final Storage storage;
    private final Access access;
    private final int aggregators;
    private final int stripeBytes;
    private final Channel channel;
    private final Device device;
    private final List<Operation> transfers = new ArrayList<>();
    private final List<Operation> serving = new ArrayList<>();
    private final BitSet covered = new BitSet();
    private long position;
    private int listTag;
    private int dataTag;
    private @Nullable RuntimeException failure;

    TwoPhase(FileGroup group, Storage storage, Access access, int aggregators, int stripeBytes) {
        this.group = group;
        this.storage = storage;
        this.access = access;
        this.aggregators = aggregators;
        this.stripeBytes = stripeBytes;
        this.channel = group.communicator.collective();
        this.device = channel.device();
        this.position = access.position();
    }

    void run() {
        int own = ownStripe();
        try (ScratchPool scratch = group.each(() -> new ScratchPool(own < 0 ? 0 : stripeBytes))) {
            for (long next = nextOffset(); next != FINISHED; next = nextOffset()) {
                long base = next - next % stripeBytes;
                // A round is one collective of the channel, and each of those owns two tags.
                listTag = (channel.nextSequence() << 1) & Integer.MAX_VALUE;
                dataTag = listTag + 1;
                for (int stripe = 0; stripe < aggregators; stripe++) {
                    request(rankOf(stripe), base + (long) stripe * stripeBytes);
                }
                if (own >= 0) {
                    serve(scratch.memory, base + (long) own * stripeBytes);
                }
                await(transfers);
            }
        }
    }

    /** Spreads the aggregators evenly over the ranks, and so over the hosts. */
    private int rankOf(int stripe) {
        return (int) ((long) stripe * group.size() / aggregators);
    }

    private int ownStripe() {
        for (int stripe = 0; stripe < aggregators; stripe++) {
            if (rankOf(stripe) == group.rank()) {
                return stripe;
            }
        }
        return -1;
    }

    /** Returns the lowest offset that any rank has left, or throws what failed at any in the last round. */
    private long nextOffset() {
        if (failure != null) {
            throw group.fail(failure);
        }
        long lowest = FINISHED;
        for (long offset : group.share(position < access.end() ? access.view().offsetOf(position) : FINISHED)) {
            lowest = Math.min(lowest, offset);
        }
        return lowest;
    }

    private void request(int aggregator, long base) {
        long bytes = access.view().positionAt(base + stripeBytes, position, access.end()) - position;
        MemorySegment list = MemorySegment.ofArray(StripePieces.list(access.view(), position, bytes, base));
        transfers.add(start(true, aggregator, listTag, Data.of(list), 0, list.byteSize()));
        if (bytes > 0) {
            transfers.add(start(access.writes(), aggregator, dataTag, access.data(), access.placeOf(position), bytes));
        }
        position += bytes;
    }

    private void serve(MemorySegment stripe, long base) {
        StripePieces[] wanted = new StripePieces[group.size()];
        int start = stripeBytes;
        int end = 0;
        for (int rank = 0; rank < wanted.length; rank++) {
            wanted[rank] = new StripePieces(stripe, receiveList(rank));
            if (wanted[rank].bytes() > 0) {
                start = Math.min(start, wanted[rank].start());
                end = Math.max(end, wanted[rank].end());
            }
        }
        if (!access.writes() && start < end) {
            read(stripe, base, start, end);
        }
        for (int rank = 0; rank < wanted.length; rank++) {
            if (wanted[rank].bytes() > 0) {
                serving.add(start(!access.writes(), rank, dataTag, wanted[rank], 0, wanted[rank].bytes()));
            }
        }
        await(serving);
        if (access.writes() && start < end && failure == null) {
            write(stripe, base, wanted);
        }
    }

    private int[] receiveList(int rank) {
        Operation probe = new Operation();
        device.startProbe(probe, channel.peer(rank), channel.receiveContext(), rank, listTag, false);
        if (!await(probe)) {
            return new int[0];
        }
        int[] list = new int[(int) (Operations.length(probe) / Integer.BYTES)];
        MemorySegment memory = MemorySegment.ofArray(list);
        return await(start(false, rank, listTag, Data.of(memory), 0, memory.byteSize())) ? list : new int[0];
    }

    private void read(MemorySegment stripe, long base, int start, int end) {
        try {
            storage.access(false, false, base + start, base + end, () -> {
                storage.readFully(stripe, start, (long) end - start, base + start);
                return 0;
            });
        } catch (MPIException e) {
            // The ranks are waiting for their bytes, and must not get those of whichever file last used the memory.
            stripe.fill((byte) 0);
            failure = e;
        }
    }

    private void write(MemorySegment stripe, long base, StripePieces[] wanted) {
        covered.clear();
        for (StripePieces pieces : wanted) {
            pieces.mark(covered);
        }
        try {
            storage.access(true, false, base + covered.nextSetBit(0), base + covered.length(), () -> {
                int start = covered.nextSetBit(0);
                while (start >= 0) {
                    int end = covered.nextClearBit(start);
                    storage.write(stripe, start, (long) end - start, base + start);
                    start = covered.nextSetBit(end);
                }
                return 0;
            });
        } catch (MPIException e) {
            failure = e;
        }
    }

    private Operation start(boolean sends, int rank, int tag, Data data, long at, long bytes) {
        Operation transfer = new Operation();
        Peer peer = channel.peer(rank);
        if (sends) {
            device.startSend(
                    transfer,
                    peer,
                    channel.sendContext(rank),
                    channel.rank(),
                    tag,
                    Device.NO_SIGNATURE,
                    data,
                    at,
                    bytes,
                    false);
        } else {
            device.startReceive(transfer, peer, channel.receiveContext(), rank, tag, data, at, bytes);
        }
        return transfer;
    }

    private void await(List<Operation> operations) {
        for (Operation operation : operations) {
            await(operation);
        }
        operations.clear();
    }

    /** Waits, and keeps a failure for the end of the round, when no transfer uses the buffers any more. */
    private boolean await(Operation operation) {
        device.await(operation);
        DeviceException reason = Operations.failure(operation);
        if (failure == null) {
            failure = reason;
        }
        return reason == null;
    }
}
