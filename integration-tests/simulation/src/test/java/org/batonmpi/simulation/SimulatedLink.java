package org.batonmpi.simulation;

import java.util.List;

/** A simulated connection. Packets take a random time to cross it, and it can be reset or go silent. */
final class SimulatedLink {
    final Simulation simulation;
    final SimulatedNetMod.NetModKind kind;
    final int maxPayload;
    final int capacity;
    final boolean gets;
    /** Whether it swallows everything, and tells nobody. */
    boolean silent;

    boolean reset;
    private final List<SimulatedConnection> ends =
            List.of(new SimulatedConnection(this, 1), new SimulatedConnection(this, 0));

    SimulatedLink(Simulation simulation, SimulatedNetMod.NetModKind kind) {
        this.simulation = simulation;
        this.kind = kind;
        maxPayload = (simulation.floods ? 16 << 10 : 1024) << simulation.random.nextInt(4);
        capacity = 2 << simulation.random.nextInt(5);
        gets = simulation.oneIn(2);
        simulation.links.add(this);
    }

    SimulatedConnection end(int side) {
        return ends.get(side);
    }

    boolean isLossy() {
        return kind != SimulatedNetMod.NetModKind.RING;
    }

    void carry() {
        for (SimulatedConnection end : ends) {
            end.carry();
        }
    }

    void sabotage() {
        if (isLossy() && simulation.oneIn(4)) {
            silent = true;
            simulation.count("black holes", 1);
        } else {
            reset = true;
        }
    }

    void onClosed() {
        if (ends.stream().allMatch(end -> end.closed)) {
            simulation.links.remove(this);
        }
    }
}
