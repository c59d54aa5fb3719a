package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.core.device.EngineDevice;
import org.batonmpi.core.device.EngineRoutes;
import org.batonmpi.core.memory.HostMemory;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Routes;
import org.batonmpi.spi.device.SharedMemory;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;

/** A rank's random program. Its calls never block, so it is legal whatever the others do. */
final class RandomProgram extends EngineDevice {
    private static final int CONTEXTS = 2;
    private static final int TAGS = 3;

    private final SimulatedRank rank;
    private final Simulation simulation;
    private final List<MatchingModel.RecordedSend> sends = new ArrayList<>();
    private final List<MatchingModel.RecordedReceive> receives = new ArrayList<>();

    RandomProgram(SimulatedRank rank) {
        super(rank.engine);
        this.rank = rank;
        simulation = rank.simulation;
    }

    void call() {
        int context = simulation.random.nextInt(simulation.lends ? 1 : CONTEXTS);
        int tag = simulation.random.nextInt(TAGS);
        int other = simulation.random.nextInt(simulation.ranks.size());
        int choice = simulation.random.nextInt(20);
        if (choice < (simulation.floods ? 15 : simulation.lends ? 6 : 9)) {
            for (int burst = simulation.oneIn(10) ? 6 : 1; burst > 0; burst--) {
                send(other, context, tag);
            }
        } else if (choice < 16) {
            post(simulation.oneIn(3) ? ANY : other, context, simulation.oneIn(3) ? ANY : tag);
        } else if (choice < 18) {
            probeAndReceive(simulation.oneIn(2) ? ANY : other, context, simulation.oneIn(2) ? ANY : tag);
        } else if (choice == 18 && !sends.isEmpty()) {
            MatchingModel.RecordedSend sent = sends.remove(simulation.random.nextInt(sends.size()));
            sent.cancelling = true;
            cancel(sent);
        } else if (!receives.isEmpty()) {
            cancel(simulation.any(receives));
        }
    }

    private int size() {
        if (simulation.floods ? simulation.oneIn(2) : simulation.oneIn(60)) {
            return simulation.oneIn(4)
                    ? BUFFERED_BYTES + simulation.random.nextInt(-1, 2)
                    : simulation.random.nextInt(
                            simulation.oneIn(3) ? ProgramBuffers.MAX_MESSAGE_BYTES : BUFFERED_BYTES);
        }
        return simulation.random.nextInt(1 << simulation.random.nextInt(16));
    }

    private void send(int to, int context, int tag) {
        MatchingModel.RecordedSend sent =
                simulation.model.sent(rank.number, to, context, tag, size(), simulation.oneIn(4));
        sends.add(sent);
        Data data = simulation.model.buffers.source();
        startSend(
                sent,
                peer(to),
                context,
                rank.number,
                tag,
                NO_SIGNATURE,
                data,
                sent.noiseOffset,
                sent.bytes,
                sent.synchronous);
    }

    private void post(int source, int context, int tag) {
        MatchingModel.RecordedReceive posted =
                simulation.model.posted(rank.number, source, context, tag, simulation.oneIn(3) ? size() : 32 << 10);
        receives.add(posted);
        startReceive(
                posted,
                from(source),
                context,
                source,
                tag,
                posted.target.data(),
                posted.target.offset(),
                posted.capacity);
    }

    private boolean probeAndReceive(int source, int context, int tag) {
        Operation probe = new Operation();
        boolean claim = simulation.oneIn(2);
        if (!tryProbe(probe, from(source), context, source, tag, claim) || Operations.failure(probe) != null) {
            return false;
        }
        MatchingModel.RecordedReceive posted =
                simulation.model.posted(rank.number, source, context, tag, (int) Operations.length(probe));
        posted.probed = true;
        ProgramBuffers.ReceiveBuffer target = posted.target;
        if (claim) {
            startClaimed(posted, probe, target.data(), target.offset(), posted.capacity);
        } else {
            int sender = Operations.source(probe);
            startReceive(
                    posted,
                    peer(sender),
                    context,
                    sender,
                    Operations.tag(probe),
                    target.data(),
                    target.offset(),
                    posted.capacity);
        }
        return true;
    }

    /** Tries a send with the heap full. The model is not told, so it must leave no trace. */
    void callWithFullHeap() {
        Operation send = new Operation();
        Peer to = peer(simulation.random.nextInt(simulation.ranks.size()));
        assertThrows(
                OutOfMemoryError.class,
                () -> startSend(send, to, 0, rank.number, 0, NO_SIGNATURE, Data.EMPTY, 0, 0, false));
        assertTrue(Operations.isIdle(send));
        simulation.count("calls refused for a full heap", 1);
    }

    void cancelUnmatched() {
        receives.forEach(this::cancel);
    }

    void receiveWhatIsLeft() {
        for (int context = 0; context < CONTEXTS; context++) {
            while (rank.isRunning() && probeAndReceive(ANY, context, ANY)) {
                simulation.count("late receives", 1);
            }
        }
    }

    private Peer from(int source) {
        return source == ANY ? null : peer(source);
    }

    @Override
    public Peer peer(int worldRank) {
        return rank.engine.peer(simulation.ranks.get(worldRank).id);
    }

    @Override
    public Job job() {
        return new Job(
                "simulated",
                rank.number,
                simulation.ranks.size(),
                rank.number,
                simulation.ranks.size(),
                0,
                "simulation",
                null);
    }

    @Override
    public ProcessManager processManager() {
        throw new UnsupportedOperationException("the simulation has no launcher");
    }

    @Override
    public Routes routes() {
        return new EngineRoutes(rank.engine, this);
    }

    @Override
    public SharedMemory sharedMemory() {
        return new HostMemory(
                rank.engine.mappings(), peer -> true, () -> routes().preferred().equals("auto"));
    }

    @Override
    public ControlPlane control() {
        throw new UnsupportedOperationException("these calls block");
    }

    @Override
    public void close(Runnable onPeerStalled) {
        rank.close();
    }
}
