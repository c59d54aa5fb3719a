package org.batonmpi.mpi.comm;

import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.spi.device.Device;

/** What a communicator is underneath: its groups, and a channel for each kind of traffic. */
public final class Communicator {
    private final Side local;
    private final Side remote;
    private final ErrorScope errors;
    private final Channel pointToPoint;
    private final Channel collective;
    private final Channel localCollective;

    /** Makes an intracommunicator if both sides are one object, and otherwise an intercommunicator. */
    public Communicator(ErrorScope errors, Side local, Side remote, int rank) {
        Device device = errors.device();
        int context = local.context(rank);
        this.errors = errors;
        this.local = local;
        this.remote = remote;
        this.pointToPoint = new Channel(device, remote, rank, context, 0);
        this.collective = new Channel(device, remote, rank, context, 1);
        this.localCollective = local == remote ? collective : new Channel(device, local, rank, context, 2);
    }

    public Device device() {
        return errors.device();
    }

    public ErrorScope errors() {
        return errors;
    }

    public int rank() {
        return pointToPoint.rank();
    }

    /** Returns the size of the local group. */
    public int size() {
        return local.size();
    }

    public boolean isInter() {
        return local != remote;
    }

    public Side local() {
        return local;
    }

    /** Returns the group that ranks in calls refer to: the local one, unless this is an intercommunicator. */
    public Side remote() {
        return remote;
    }

    public Channel pointToPoint() {
        return pointToPoint;
    }

    /** Returns the channel of collectives, which on an intercommunicator reaches the remote group. */
    public Channel collective() {
        return collective;
    }

    /** Returns the channel of collectives within the local group. */
    public Channel localCollective() {
        return localCollective;
    }
}
