package org.batonmpi.mpi.comm;

import java.util.Map;
import java.util.function.Supplier;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.collective.CollectiveState;
import org.batonmpi.mpi.collective.MismatchHandler;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.message.Messenger;
import org.batonmpi.mpi.message.SendBuffer;
import org.batonmpi.mpi.topology.Grid;
import org.batonmpi.mpi.topology.Topology;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.jspecify.annotations.Nullable;

/** What a communicator is underneath: its groups, a channel for each kind of traffic, and what is cached on it. */
public final class Communicator implements MismatchHandler {
    /** What the communicators of one session share. */
    public interface Owner {
        /** Returns the space for buffered sends. */
        SendBuffer sendBuffer();

        /** Does {@link MismatchHandler#onMismatch} for one of its communicators. */
        void failCollectives(Communicator communicator, String reason);
    }

    private final Owner owner;
    private final RankTable local;
    private final RankTable remote;
    private final ErrorScope errors;
    private final Channel pointToPoint;
    private final Channel collective;
    private final Channel localCollective;
    private final Channel recovery;
    private final Channel subgroups;
    private final Messenger messenger;
    private final Communicator localView;
    private final Attributes attributes = new Attributes();
    private final CollectiveState collectiveState;
    private volatile @Nullable Topology topology;
    private volatile String name = "";
    private volatile Map<String, String> hints = Map.of();
    private volatile @Nullable Runnable onSessionClose;

    private boolean ended;

    /** Makes an intracommunicator if both tables are one object, and otherwise an intercommunicator. */
    public Communicator(Owner owner, ErrorScope errors, RankTable local, RankTable remote, int rank) {
        this(owner, errors, local, remote, rank, 0);
    }

    private Communicator(Owner owner, ErrorScope errors, RankTable local, RankTable remote, int rank, int firstLane) {
        Device device = errors.device();
        int own = local.context(rank);
        this.owner = owner;
        this.errors = errors;
        this.local = local;
        this.remote = remote;
        pointToPoint = new Channel(device, remote, rank, own, firstLane + ContextAllocator.POINT_TO_POINT);
        collective = new Channel(device, remote, rank, own, firstLane + ContextAllocator.COLLECTIVE);
        recovery = new Channel(device, local, rank, own, firstLane + ContextAllocator.RECOVERY);
        subgroups = new Channel(device, remote, rank, own, ContextAllocator.SUBGROUPS);
        messenger = new Messenger(pointToPoint, owner.sendBuffer());
        localCollective =
                local == remote ? collective : new Channel(device, local, rank, own, ContextAllocator.LOCAL_COLLECTIVE);
        collectiveState = new CollectiveState(collective, localCollective, this);
        localView = local == remote
                ? this
                : new Communicator(owner, errors, local, local, rank, ContextAllocator.LOCAL_VIEW);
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

    public RankTable local() {
        return local;
    }

    /** Returns the group that ranks in calls refer to: the local one, unless this is an intercommunicator. */
    public RankTable remote() {
        return remote;
    }

    public Channel pointToPoint() {
        return pointToPoint;
    }

    /**
     * Returns a channel for requests that every member answers in the background, even while it is in {@code Finalize}.
     * It is for the private communicator of a window or a file, which has no other use for that lane.
     */
    public Channel served() {
        device().markServed(subgroups.receiveContext());
        return subgroups;
    }

    /** Returns the channel of collectives, which on an intercommunicator reaches the remote group. */
    public Channel collective() {
        return collective;
    }

    /** Returns the channel that neither a death nor a revocation shuts. */
    Channel recovery() {
        return recovery;
    }

    /** Returns the channel of calls that only some members make. */
    Channel subgroups() {
        return subgroups;
    }

    /** Returns an intracommunicator of the local group, for making new communicators. */
    Communicator localView() {
        return localView;
    }

    /** Returns the first of the contexts that this process receives on. */
    int context() {
        return local.context(rank());
    }

    public Messenger messenger() {
        return messenger;
    }

    public CollectiveState collectiveState() {
        return collectiveState;
    }

    /**
     * Runs a call that is made of collectives, whose messages then bear its name. The outermost such call counts. An
     * {@link Error} may strike while other ranks wait for the next step, so it fails this rank.
     */
    public <T extends @Nullable Object> T within(CollectiveKind call, Supplier<T> steps) {
        if (collectiveState.enclosingCall() != null) {
            return steps.get();
        }
        collectiveState.setEnclosingCall(call);
        localView.collectiveState.setEnclosingCall(call);
        try {
            return steps.get();
        } catch (Error e) {
            device().fail(e);
            throw e;
        } finally {
            collectiveState.setEnclosingCall(null);
            localView.collectiveState.setEnclosingCall(null);
        }
    }

    @Override
    public void onMismatch(String reason) {
        owner.failCollectives(this, reason);
    }

    public @Nullable Topology topology() {
        return topology;
    }

    public void setTopology(Topology topology) {
        this.topology = topology;
        collectiveState.setNeighbours(
                topology.sources(rank()), topology.destinations(rank()), topology instanceof Grid);
    }

    public Attributes attributes() {
        return attributes;
    }

    public String name() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public Map<String, String> hints() {
        return hints;
    }

    public void setHints(Map<String, String> hints) {
        this.hints = hints;
    }

    /** Sets what to run if the session closes before this has been freed. The task can still send messages. */
    public void setOnSessionClose(Runnable task) {
        onSessionClose = task;
    }

    void onSessionClose() {
        Runnable task = onSessionClose;
        if (task != null) {
            task.run();
        }
    }

    /** Tells whether it has been freed, or its session closed. */
    public boolean hasEnded() {
        return ended;
    }

    void end() {
        ended = true;
        collectiveState.close();

        if (localView != this) {
            localView.end();
        }
    }

    /** Fails every collective, pending or later. */
    void shutCollectives(DeviceException reason) {
        collective.shut(reason);
        if (localView != this) {
            localCollective.shut(reason);
            localView.shutCollectives(reason);
        }
    }
}
