package org.batonmpi.simulation;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Remote;

/** A simulated endpoint: the connections of one netmod in one rank. */
final class SimulatedEndpoint implements Endpoint {
    private final Simulation simulation;
    private final SimulatedMemory memory;

    /** Whether the core keeps its own copy of each packet, and so can go on after an error in the netmod. */
    private final boolean lossy;

    private final SimulatedOffload card;
    private final List<SimulatedConnection> ends = new ArrayList<>();

    SimulatedEndpoint(SimulatedRank rank, SimulatedNetMod.NetModKind kind) {
        lossy = kind == SimulatedNetMod.NetModKind.STREAM || kind == SimulatedNetMod.NetModKind.RDMA;
        simulation = rank.simulation;
        memory = rank.memory;
        card = new SimulatedOffload(simulation);
    }

    @Override
    public byte[] card() {
        return new byte[1];
    }

    @Override
    public int cost(Remote peer) {
        return 1;
    }

    @Override
    public Connection connect(Remote peer, Line line) {
        ends.add(((SimulatedLine) line).end);
        ends.getLast().card = card;
        ends.getLast().memory = memory;
        return ends.getLast();
    }

    @Override
    public int poll() {
        if (!simulation.healed && simulation.oneIn(2000) && ends.stream().noneMatch(SimulatedConnection::owesReport)) {
            if (simulation.oneIn(2) || !lossy) {
                throw new IllegalStateException("a simulated defect");
            }
            simulation.count("netmods out of memory", 1);
            throw new OutOfMemoryError("a simulated netmod");
        }
        ends.removeIf(end -> end.closed);
        int work = 0;
        for (SimulatedConnection end : List.copyOf(ends)) {
            work += end.poll();
        }
        return work;
    }

    @Override
    public long arm() {
        return 0;
    }

    @Override
    public void close() {}
}
