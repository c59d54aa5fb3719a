package org.batonmpi.mpi.comm;

import java.util.concurrent.atomic.AtomicInteger;
import mpi.MPIException;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.topology.Topology;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** A communicator being duplicated. The members gather each other's contexts without blocking. */
public final class Duplication {
    private final CommunicatorRegistry registry;
    private final Communicator original;
    private final Operation whole;
    private final int context;
    private final int[] localContexts;
    private final int[] remoteContexts;
    private final Attributes attributes = new Attributes();
    private final AtomicInteger running;
    private volatile @Nullable DeviceException failure;
    private @Nullable Communicator result;

    /** Starts it. The operation ends when {@link #result} can be called. */
    public Duplication(CommunicatorRegistry registry, Communicator original, Operation whole) {
        this.registry = registry;
        this.original = original;
        this.whole = whole;
        context = registry.reserve();
        localContexts = new int[original.size()];
        remoteContexts = new int[original.isInter() ? original.remote().size() : 0];
        running = new AtomicInteger(original.isInter() ? 2 : 1);
        original.attributes().copyTo(attributes);
        Operations.begin(whole);
        gather(original.localView(), localContexts);
        if (original.isInter()) {
            gather(original, remoteContexts);
        }
    }

    /** Duplicates a communicator and waits for it. */
    public static Communicator of(CommunicatorRegistry registry, Communicator original) {
        Operation whole = new Operation();
        Duplication duplicate = new Duplication(registry, original, whole);
        original.device().await(whole);
        return duplicate.result();
    }

    private void gather(Communicator over, int[] contexts) {
        Operation part = new Operation(true) {
            @Override
            protected void onDone() {
                onGathered(Operations.failure(this));
            }
        };
        try {
            SetupCollectives.startAllGather(over, new int[] {context}, contexts, part);
        } catch (DeviceException e) {
            onGathered(e);
        }
    }

    private void onGathered(@Nullable DeviceException problem) {
        if (problem != null) {
            failure = problem;
        }
        if (running.decrementAndGet() == 0) {
            if (failure != null) {
                registry.release(context);
            }
            original.device().complete(whole, failure);
        }
    }

    /** Returns the new communicator, or throws why there is none. */
    public synchronized Communicator result() {
        if (running.get() > 0) {
            throw new MPIException(
                    ErrorClass.COMM, "the communicator is not ready: complete the request of iDup first");
        }
        DeviceException problem = failure;
        if (problem != null) {
            throw problem;
        }
        if (result == null) {
            RankTable local = RankTable.of(original.local().members(), localContexts);
            RankTable remote =
                    original.isInter() ? RankTable.of(original.remote().members(), remoteContexts) : local;
            result = registry.add(original, local, remote, original.rank());
            attributes.copyTo(result.attributes());
            Topology topology = original.topology();
            if (topology != null) {
                result.setTopology(topology);
            }
        }
        return result;
    }
}
