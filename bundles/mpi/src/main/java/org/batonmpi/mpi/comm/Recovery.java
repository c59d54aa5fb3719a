package org.batonmpi.mpi.comm;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.collective.Mismatches;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;

/**
 * What the survivors of an intracommunicator can still do together after a death or a revocation.
 *
 * <p>Both calls rest on one consensus. Everyone sends everyone its value. Then each rank in turn sends its table of
 * values to all, who adopt it unless that rank is dead. The first rank that lives through its turn gives everyone the
 * same table, and later turns repeat it. This relies on every death being reported, and no false one.
 */
public final class Recovery {
    private static final long ABSENT = Long.MIN_VALUE;

    private Recovery() {}

    /** Returns the bitwise AND of the survivors' flags, the same at all of them. */
    public static int agree(Communicator communicator, int flag) {
        int result = -1;
        for (long value : decide(communicator.recovery(), CollectiveKind.AGREE.signature(), flag)) {
            result &= value == ABSENT ? -1 : (int) value;
        }
        return result;
    }

    /** Returns a new communicator of the survivors, in their old order. */
    public static Communicator shrink(CommunicatorRegistry registry, Communicator communicator) {
        long[] contexts = decide(communicator.recovery(), CollectiveKind.SHRINK.signature(), registry.reserve());
        int[] ranks = IntStream.range(0, contexts.length)
                .filter(rank -> contexts[rank] != ABSENT)
                .toArray();
        RankTable table = RankTable.of(
                communicator.local().members().select(ranks),
                Arrays.stream(ranks).map(rank -> (int) contexts[rank]).toArray());
        return registry.add(communicator, table, table, Arrays.binarySearch(ranks, communicator.rank()));
    }

    /** Returns the members that this process knows to be dead. */
    public static Members failed(Communicator communicator) {
        List<Peer> peers = communicator.remote().members().toList();
        peers.removeIf(peer -> peer.failure() == null);
        return Members.of(peers);
    }

    private static long[] decide(Channel channel, int signature, int value) {
        int valueTag = (channel.nextSequence() * 2) & Integer.MAX_VALUE;
        int tableTag = valueTag + 1;
        long[] table = new long[channel.size()];
        sendToOthers(channel, signature, valueTag, new long[] {value});
        for (int rank = 0; rank < table.length; rank++) {
            long[] theirs = {value};
            table[rank] =
                    rank == channel.rank() || receive(channel, signature, rank, valueTag, theirs) ? theirs[0] : ABSENT;
        }
        for (int turn = 0; turn < table.length; turn++) {
            long[] theirs = new long[table.length];
            if (turn == channel.rank()) {
                sendToOthers(channel, signature, tableTag, table);
            } else if (receive(channel, signature, turn, tableTag, theirs)) {
                table = theirs;
            }
        }
        return table;
    }

    private static void sendToOthers(Channel channel, int signature, int tag, long[] values) {
        Data data = Data.of(MemorySegment.ofArray(values));
        for (int rank = 0; rank < channel.size(); rank++) {
            try {
                if (rank != channel.rank()) {
                    channel.device()
                            .send(
                                    channel.peer(rank),
                                    channel.sendContext(rank),
                                    channel.rank(),
                                    tag,
                                    signature,
                                    data,
                                    0,
                                    8L * values.length);
                }
            } catch (DeviceException e) {
                ignorePeerFailure(e);
            }
        }
    }

    /** Returns false if the sender is dead. */
    private static boolean receive(Channel channel, int signature, int rank, int tag, long[] values) {
        Operation operation = new Operation();
        Data data = Data.of(MemorySegment.ofArray(values));
        channel.device()
                .receive(
                        operation,
                        channel.peer(rank),
                        channel.receiveContext(),
                        rank,
                        tag,
                        data,
                        0,
                        8L * values.length);
        DeviceException failure = Operations.failure(operation);
        if (failure != null) {
            ignorePeerFailure(failure);
        } else {
            Mismatches.checkCall(channel.rank(), signature, operation);
        }
        return failure == null;
    }

    private static void ignorePeerFailure(DeviceException failure) {
        if (failure.kind() != DeviceException.Kind.PROCESS_FAILED) {
            throw failure;
        }
    }
}
