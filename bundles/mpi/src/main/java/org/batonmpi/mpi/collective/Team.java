package org.batonmpi.mpi.collective;

import java.util.concurrent.atomic.AtomicReference;
import org.batonmpi.mpi.comm.Channel;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.op.Lanes;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** What the collectives keep for one communicator. */
public final class Team {
    final Communicator communicator;

    /** Reaches the ranks that a call's arguments refer to: on an intercommunicator, the remote group. */
    final Channel channel;

    /** Reaches this process's own group. */
    final Channel local;

    /** What a nonblocking collective that has ended left for the next. */
    final AtomicReference<@Nullable Lanes> spareLanes = new AtomicReference<>();

    int[] sources = new int[0];
    int[] destinations = new int[0];
    boolean cartesian;
    boolean hasNeighbours;
    private @Nullable Boolean oneHost;
    private @Nullable Blocking idle;
    private @Nullable PeerMemory peerMemory;

    public Team(Communicator communicator) {
        this.communicator = communicator;
        this.channel = communicator.collective();
        this.local = communicator.localCollective();
    }

    /** Sets the topology. A Cartesian one lists the lower and then the upper neighbour of each dimension. */
    public void setNeighbours(int[] sources, int[] destinations, boolean cartesian) {
        this.sources = sources.clone();
        this.destinations = destinations.clone();
        this.cartesian = cartesian;
        this.hasNeighbours = true;
    }

    /** Chooses the algorithms for members on several hosts, which are right anywhere. Every member must call it. */
    public void assumeSeveralHosts() {
        oneHost = false;
    }

    /** Lets go of scratch memory and of the peers' buffers. */
    public void close() {
        idle = null;
        peerMemory = null;
    }

    boolean isInter() {
        return channel != local;
    }

    /** Tells whether the local group is known to be on one host. Every member gets the same answer. */
    boolean isOnOneHost() {
        Boolean known = oneHost;
        if (known == null) {
            Device device = local.device();
            String job = local.peer(local.rank()).id().job();
            boolean together = device.job().localSize() == device.job().size();
            for (int rank = 0; together && rank < local.size(); rank++) {
                together = local.peer(rank).id().job().equals(job);
            }
            known = together;
            oneHost = known;
        }
        return known;
    }

    PeerMemory peerMemory() {
        if (peerMemory == null) {
            peerMemory = new PeerMemory(2 * local.size() + 64);
        }
        return peerMemory;
    }

    /** Starts a collective: a blocking one if there is no request. It counts only once it has accepted its arguments. */
    Steps begin(@Nullable Operation request) {
        if (request != null) {
            return new Schedule(this, request);
        }
        Blocking steps = idle;
        if (steps == null || !steps.tryBegin()) {
            steps = new Blocking(channel);
            steps.tryBegin();
            idle = steps;
        }
        return steps;
    }
}
