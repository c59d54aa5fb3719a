package org.batonmpi.mpi.comm;

import java.lang.foreign.MemorySegment;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.collective.Mismatches;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/** Messages of any length between single ranks, outside the program's own traffic. */
public final class FrameMessenger {
    private final Channel channel;
    private final int tag;
    private final int signature;

    FrameMessenger(Channel channel, int tag, CollectiveKind call) {
        this.signature = call.signature();
        this.channel = channel;
        this.tag = tag;
    }

    /** Returns how the leader of a group talks to a rank of a communicator that both are in. */
    public static IntercommBuilder.LeaderLink between(Communicator shared, int rank, int tag) {
        Checks.rank("the remote leader", rank, shared.remote().size());
        Checks.tag(tag);
        FrameMessenger frames = new FrameMessenger(shared.subgroups(), tag, CollectiveKind.CREATE_INTERCOMM);
        return frame -> frames.exchange(rank, frame);
    }

    /** Sends to a rank and receives from it, in either order. */
    byte[] exchange(int rank, byte[] frame) {
        Operation sent = start(rank, frame);
        byte[] answer = receive(rank);
        finish(sent);
        return answer;
    }

    void send(int rank, byte[] frame) {
        finish(start(rank, frame));
    }

    byte[] receive(int rank) {
        Operation probe = new Operation();
        channel.device().startProbe(probe, channel.peer(rank), channel.receiveContext(), rank, tag, true);
        finish(probe);
        byte[] frame = new byte[Math.toIntExact(Operations.length(probe))];
        Operation received = new Operation();
        channel.device().startClaimed(received, probe, Data.of(MemorySegment.ofArray(frame)), 0, frame.length);
        finish(received);
        Mismatches.checkCall(channel.rank(), signature, received);
        return frame;
    }

    private Operation start(int rank, byte[] frame) {
        Operation sent = new Operation();
        Data data = Data.of(MemorySegment.ofArray(frame));
        channel.device()
                .startSend(
                        sent,
                        channel.peer(rank),
                        channel.sendContext(rank),
                        channel.rank(),
                        tag,
                        signature,
                        data,
                        0,
                        frame.length,
                        false);
        return sent;
    }

    private void finish(Operation operation) {
        channel.device().await(operation);
        Checks.succeeded(operation);
    }
}
