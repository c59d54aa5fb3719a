package org.batonmpi.mpi.channel;

import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/**
 * One of a communicator's separate spaces of messages. To send to rank r: {@code device().send(peer(r),
 * sendContext(r), rank(), tag, ...)}. To receive from it: {@code device().receive(operation, peer(r),
 * receiveContext(), r, tag, ...)}.
 */
public final class Channel {
    private final Device device;
    private final Members members;
    private final int[] contexts;
    private final int mask;
    private final int lane;
    private final int rank;
    private final int receiveContext;
    private int sequence;
    private volatile @Nullable DeviceException failure;

    public Channel(Device device, RankTable targets, int rank, int ownContext, int lane) {
        this.device = device;
        this.members = targets.members();
        this.contexts = targets.contexts();
        this.mask = contexts.length == 1 ? 0 : -1;
        this.lane = lane;
        this.rank = rank;
        this.receiveContext = ownContext + lane;
    }

    public Device device() {
        return device;
    }

    /** Returns this process's rank in its own group, which is the source of what it sends. */
    public int rank() {
        return rank;
    }

    /** Returns how many ranks can be sent to. */
    public int size() {
        return members.size();
    }

    public Peer peer(int target) {
        return members.get(target);
    }

    public int sendContext(int target) {
        return contexts[target & mask] + lane;
    }

    public int receiveContext() {
        return receiveContext;
    }

    /**
     * Numbers the next collective operation, from zero up and round again. MPI has every member start them in one order.
     *
     * @throws DeviceException if the channel is shut
     */
    public int nextSequence() {
        DeviceException reason = failure;
        if (reason != null) {
            throw reason;
        }
        return sequence++ & Integer.MAX_VALUE;
    }

    /** Returns why it is shut, or null. */
    public @Nullable DeviceException failure() {
        return failure;
    }

    /** Fails this process's receives, pending and later, and the sends that wait for them. */
    public synchronized void shut(DeviceException reason) {
        if (failure != null && failure.kind() == DeviceException.Kind.REVOKED) {
            return;
        }
        failure = reason;
        device.revoke(receiveContext, reason);
    }
}
