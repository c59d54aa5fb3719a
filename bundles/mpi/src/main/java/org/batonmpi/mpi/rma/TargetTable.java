package org.batonmpi.mpi.rma;

import java.io.IOException;
import java.lang.invoke.VarHandle;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.collective.CollectiveState;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.spi.device.SharedMemory;
import org.jspecify.annotations.Nullable;

/** The ranks of a window as targets. Each is made at the first access, except those that must be mapped. */
final class TargetTable {
    final LockWords lockWords;

    /** This rank's memory; null in a dynamic window. */
    final Regions.@Nullable Region own;

    private final Channel channel;
    private final SharedMemory host;
    private final WindowMemory memory;
    private final WindowDescriptors descriptors;
    private final @Nullable Target[] targets;

    /**
     * Prepares this rank's memory and learns of the others', collectively. It fails at every rank or at none.
     *
     * @param shared whether the ranks of a host must map each other's memory, even if the user asked for a network
     */
    TargetTable(
            CollectiveState state, Channel channel, WindowMemory memory, long unit, boolean noLocks, boolean shared) {
        this.channel = channel;
        this.host = channel.device().sharedMemory();
        this.memory = memory;
        this.targets = new Target[channel.size()];
        boolean mustShare = shared && hasLocalPeer();
        prepare(state, mustShare);
        this.own = memory.region();
        this.lockWords = new LockWords(memory.lockWords(), channel);
        long bytes = own == null ? Long.MAX_VALUE : own.bytes();
        this.descriptors =
                new WindowDescriptors(state, channel.size(), bytes, unit, noLocks, mustShare, memory.location());
        if (mustAnyShare()) {
            MPIException failure = CreationAgreement.agree(state, channel, tryMapLocalPeers(mustShare));
            if (failure != null) {
                throw failure;
            }
        }
        if (mustShare) {
            memory.closeFile();
        }
    }

    private boolean hasLocalPeer() {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (isLocalPeer(rank)) {
                return true;
            }
        }
        return false;
    }

    private boolean isLocalPeer(int rank) {
        return rank != channel.rank() && host.isLocal(channel.peer(rank));
    }

    private boolean mustAnyShare() {
        for (int rank = 0; rank < channel.size(); rank++) {
            if (descriptors.mustShare(rank)) {
                return true;
            }
        }
        return false;
    }

    private void prepare(CollectiveState state, boolean mustShare) {
        MPIException failure = CreationAgreement.agree(state, channel, tryPrepare(mustShare));
        if (failure != null && failure.getErrorClass() == ErrorClass.NO_MEM) {
            // The room may be taken by buffers that any rank has dropped.
            SharedBuffers.reclaim();
            Collectives.barrier(state, null);
            failure = CreationAgreement.agree(state, channel, tryPrepare(mustShare));
        }
        if (failure != null) {
            throw failure;
        }
    }

    private @Nullable MPIException tryPrepare(boolean mustShare) {
        try {
            memory.prepare(mustShare);
            return null;
        } catch (RuntimeException e) {
            return ErrorClass.translate(e);
        } catch (OutOfMemoryError e) {
            return new MPIException(ErrorClass.NO_MEM, e.toString(), e);
        }
    }

    /** Maps the local peers: all of them, or only those that are about to close their file. */
    private @Nullable MPIException tryMapLocalPeers(boolean all) {
        for (int rank = 0; rank < channel.size(); rank++) {
            try {
                if ((all || descriptors.mustShare(rank)) && descriptors.bytes(rank) > 0 && isLocalPeer(rank)) {
                    targets[rank] = map(rank);
                }
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                return new MPIException(
                        ErrorClass.RMA_FLAVOR, "it cannot map the memory of rank " + rank + ": " + e.getMessage(), e);
            }
        }
        return null;
    }

    boolean refusesLocks(int rank) {
        return descriptors.refusesLocks(rank);
    }

    /** Returns a target if it has been made. */
    @Nullable
    Target known(int rank) {
        return targets[rank];
    }

    Target target(int rank) {
        if (rank < 0 || rank >= targets.length) {
            throw new MPIException(ErrorClass.RANK, "rank " + rank + " is not one of the window's " + targets.length);
        }
        Target target = targets[rank];
        return target != null ? target : reach(rank);
    }

    private synchronized Target reach(int rank) {
        Target target = targets[rank];
        if (target == null) {
            target = make(rank);
            // Other threads read the slot without synchronising, and must not see a half-built target.
            VarHandle.releaseFence();
            targets[rank] = target;
        }
        return target;
    }

    private Target make(int rank) {
        if (rank == channel.rank() && own != null) {
            return new MappedTarget(
                    channel, rank, descriptors.bytes(rank), descriptors.unit(rank), own.memory(), lockWords);
        }
        if (descriptors.location(rank) != null && host.mayBypass() && isLocalPeer(rank)) {
            try {
                return map(rank);
            } catch (IOException e) {
                // Messages do the same, more slowly.
            }
        }
        return new MessageTarget(channel, rank, descriptors.bytes(rank), descriptors.unit(rank));
    }

    private Target map(int rank) throws IOException {
        WindowMemory.Location location = descriptors.location(rank);
        if (location == null) {
            throw new IOException("that rank has not shared it");
        }
        WindowMemory.Mapped mapped = memory.map(host, location, descriptors.bytes(rank));
        return new MappedTarget(
                channel,
                rank,
                descriptors.bytes(rank),
                descriptors.unit(rank),
                Buffers.memory(mapped.memory()),
                new LockWords(mapped.lockWords(), channel));
    }
}
