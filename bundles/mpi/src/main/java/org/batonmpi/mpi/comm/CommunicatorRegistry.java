package org.batonmpi.mpi.comm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.message.SendBuffer;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/** The communicators of a session: their contexts, the processes of other jobs that they hold, and their deaths. */
public final class CommunicatorRegistry implements Communicator.Owner {
    private final Device device;
    private final SendBuffer sendBuffer;
    private final String job;
    private final ContextAllocator contexts;
    private final RevocationProtocol revocations;
    private final Map<Integer, Communicator> live = new HashMap<>();
    /** The notices for communicators that are still being made. */
    private final Map<Integer, String> revokedEarly = new HashMap<>();

    private final List<Peer> dead = new ArrayList<>();
    private final Communicator world;
    private final Communicator self;
    private boolean closed;

    public CommunicatorRegistry(ErrorScope errors, SendBuffer sendBuffer) {
        this.sendBuffer = sendBuffer;
        device = errors.device();
        int rank = device.job().rank();
        job = device.peer(rank).id().job();
        Callbacks callbacks = new Callbacks();
        contexts = new ContextAllocator(ContextAllocator.LAST, callbacks);
        revocations = new RevocationProtocol(device, this);
        RankTable all = new RankTable(Members.world(device), new int[] {ContextAllocator.WORLD});
        RankTable alone = new RankTable(Members.of(List.of(device.peer(rank))), new int[] {ContextAllocator.SELF});
        world = new Communicator(this, errors, all, all, rank);
        self = new Communicator(this, errors.derive(errors.handler()), alone, alone, 0);
        world.setName("MPI_COMM_WORLD");
        self.setName("MPI_COMM_SELF");
        live.put(ContextAllocator.WORLD, world);
        live.put(ContextAllocator.SELF, self);
        device.onFailure(callbacks);
        revocations.listen();
    }

    public Communicator world() {
        return world;
    }

    public Communicator self() {
        return self;
    }

    /** Returns the name that this job's processes share. */
    String job() {
        return job;
    }

    /** Takes the contexts for a communicator to come. Pass them on to {@link #add}, or to {@link #release}. */
    int reserve() {
        return contexts.take();
    }

    synchronized void release(int context) {
        revokedEarly.remove(context);
        contexts.release(context);
    }

    /** Makes a communicator that inherits its parent's error handler. */
    Communicator add(Communicator parent, RankTable local, RankTable remote, int rank) {
        Communicator made =
                new Communicator(this, parent.errors().derive(parent.errors().handler()), local, remote, rank);
        for (Peer peer : peersOfOtherJobs(made)) {
            device.control().hold(peer);
        }
        String notice;
        List<Peer> deadAlready;
        synchronized (this) {
            live.put(made.context(), made);
            notice = revokedEarly.remove(made.context());
            deadAlready = new ArrayList<>(dead);
        }
        for (Peer peer : deadAlready) {
            onPeerFailed(made, peer);
        }
        if (notice != null) {
            revocations.applyNotice(made, notice, true);
        }
        return made;
    }

    public void free(Communicator communicator) {
        if (communicator == world || communicator == self) {
            throw new MPIException(ErrorClass.COMM, "COMM_WORLD and COMM_SELF cannot be freed");
        }
        synchronized (this) {
            if (!live.remove(communicator.context(), communicator)) {
                return;
            }
            release(communicator.context());
        }
        communicator.end();
        for (Peer peer : peersOfOtherJobs(communicator)) {
            device.control().release(peer, null);
        }
    }

    /** Shuts a communicator here, and tells its other members. */
    public void revoke(Communicator communicator) {
        try {
            revocations.revoke(communicator, true);
        } catch (Error e) {
            // Some members may not have been told, and a second call would tell nobody.
            device.fail(e);
            throw e;
        }
    }

    @Override
    public SendBuffer sendBuffer() {
        return sendBuffer;
    }

    @Override
    public void failCollectives(Communicator communicator, String reason) {
        Communicator whole;
        synchronized (this) {
            if (closed) {
                return;
            }
            // It may be an intercommunicator's view of its local group.
            whole = live.getOrDefault(communicator.context(), communicator);
        }
        revocations.failCollectives(whole, reason);
    }

    /** Returns the communicator that a revocation names, or remembers it for one that is still being made. */
    synchronized @Nullable Communicator findRevoked(int context, String notice) {
        Communicator found = live.get(context);
        if (found == null && contexts.isTaken(context)) {
            revokedEarly.merge(context, notice, (first, second) -> first.isEmpty() ? first : second);
        }
        return found;
    }

    /** Returns the processes that can send messages of the program to a context; none if it is Baton's own. */
    public synchronized List<Peer> sendersTo(int context) {
        Communicator owner = live.get(context - ContextAllocator.POINT_TO_POINT);
        return owner == null ? List.of() : owner.remote().members().asList();
    }

    /** Says what a context is used for. */
    public synchronized String describe(int context) {
        int lane = context % ContextAllocator.LANES;
        int block = context - lane;
        if (block == ContextAllocator.NOTICES) {
            return "(internal)";
        }
        Communicator owner = live.get(block);
        String name = owner == null || owner.name().isEmpty()
                ? "communicator " + block / ContextAllocator.LANES
                : owner.name();
        return lane == ContextAllocator.POINT_TO_POINT ? name : name + " (collective)";
    }

    /** Ends every communicator, because the session closes. */
    public void close() {
        List<Communicator> unfreed;
        synchronized (this) {
            unfreed = new ArrayList<>(live.values());
            live.clear();
            closed = true;
        }
        for (Communicator communicator : unfreed) {
            communicator.onSessionClose();
            communicator.end();
        }
    }

    private List<Peer> peersOfOtherJobs(Communicator communicator) {
        List<Peer> found = communicator.local().members().outside(job);
        if (communicator.isInter()) {
            found.addAll(communicator.remote().members().outside(job));
        }
        return found;
    }

    private static void onPeerFailed(Communicator communicator, Peer peer) {
        DeviceException reason = Objects.requireNonNull(peer.failure());
        boolean isTarget = communicator.remote().members().rankOf(peer) >= 0;
        if (isTarget || communicator.local().members().rankOf(peer) >= 0) {
            // A collective may involve the dead process through any chain of living ones.
            communicator.shutCollectives(reason);
        }
        if (isTarget) {
            communicator.messenger().onMemberFailed(reason);
        }
    }

    /** One class in place of two lambdas, which would slow the start. */
    private final class Callbacks implements Consumer<Peer>, ContextAllocator.Recycler {
        @Override
        public void accept(Peer peer) {
            List<Communicator> affected;
            synchronized (CommunicatorRegistry.this) {
                dead.add(peer);
                affected = new ArrayList<>(live.values());
            }
            for (Communicator communicator : affected) {
                onPeerFailed(communicator, peer);
            }
        }

        @Override
        public void recycle(int context) {
            device.recycle(context);
        }
    }
}
