package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.core.device.Engine;
import org.batonmpi.core.device.Surroundings;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Snapshot;

/** A simulated process: a real engine, its netmods and its program. */
final class SimulatedRank implements Surroundings {
    final Simulation simulation;
    final int number;
    final ProcessId id;
    final SimulatedMemory memory;
    final Engine engine;
    final RandomProgram program;
    final Map<SimulatedNetMod.NetModKind, SimulatedNetMod> netMods = new EnumMap<>(SimulatedNetMod.NetModKind.class);
    boolean dead;
    /** Whether it died before its program had ended. */
    boolean killed;

    long pausedUntilNs;
    private Operation moving = new Operation();
    private Operation closing = new Operation();

    SimulatedRank(Simulation simulation, int number) {
        this.simulation = simulation;
        this.number = number;
        id = new ProcessId("simulated", number);
        memory = new SimulatedMemory(simulation);
        engine = new Engine(id, simulation.settings, this, false);
        program = new RandomProgram(this);
        for (SimulatedNetMod.NetModKind kind : SimulatedNetMod.NetModKind.values()) {
            if (!simulation.oneIn(simulation.lends ? 12 : 4)) {
                start(kind);
            }
        }
    }

    @Override
    public long nowNs() {
        return simulation.nowNs;
    }

    @Override
    public void summon() {}

    @Override
    public Allocator allocator() {
        return memory;
    }

    @Override
    public void defer(Runnable task) {
        task.run();
    }

    @Override
    public void dial(ConnectAttempt attempt) {
        memory.allocate();
        new SimulatedNegotiation(this, attempt).start();
    }

    /**
     * Runs something that enters the engine. An error that strikes there must end the rank, and be named as the cause.
     */
    void guard(Runnable action) {
        try {
            action.run();
        } catch (DeviceException e) {
            if (memory.struck == null || e.getCause() != memory.struck) {
                throw e;
            }
        } catch (OutOfMemoryError e) {
            assertSame(memory.struck, e);
            assertTrue(engine.progress().gate().hasFailed(), "an error came out of an engine that goes on");
        }
        if (engine.progress().gate().hasFailed() && !dead) {
            DeviceException failure = engine.progress().gate().failure();
            if (failure.getCause() != memory.struck) {
                throw failure;
            }
            simulation.count("failed engines", 1);
            die();
        }
    }

    ConnectAttempt admit(SimulatedRank caller, ConnectAttempt dialled) {
        ConnectAttempt[] admitted = {null};
        guard(() -> admitted[0] = engine.admit(caller.id, dialled.request()));
        return admitted[0];
    }

    boolean isRunning() {
        return !dead && simulation.nowNs >= pausedUntilNs && !memory.isFull();
    }

    void call() {
        guard(memory.isFull() ? program::callWithFullHeap : program::call);
    }

    void step() {
        if (dead || simulation.nowNs < pausedUntilNs) {
            return;
        }
        engine.progress().gate().awaitReserve(0);
        if (simulation.nowNs >= engine.progress().timers().dueNs()) {
            guard(engine::maintain);
        }
        if (!dead) {
            guard(engine::step);
        }
        if (Operations.isDone(closing)) {
            assertNull(Operations.failure(closing));
            exit();
        }
    }

    void swap() {
        if (isMoved() && !memory.isFull()) {
            moving = engine.use(
                    simulation.oneIn(8)
                            ? "auto"
                            : simulation
                                    .any(List.of(SimulatedNetMod.NetModKind.values()))
                                    .label());
        }
    }

    boolean isMoved() {
        return !Operations.isPending(moving);
    }

    void stopOrStartNetmod() {
        SimulatedNetMod.NetModKind kind = simulation.any(List.of(SimulatedNetMod.NetModKind.values()));
        SimulatedNetMod netMod = netMods.remove(kind);
        if (netMod == null) {
            start(kind);
            return;
        }
        Operation retired = engine.retire(netMod.transport);
        simulation.after(simulation.oneIn(3) ? 1_000_000 : 100_000_000, () -> {
            simulation.count("fences", Operations.isPending(retired) ? 1 : 0);
            guard(() -> engine.fence(netMod.transport));
            assertTrue(Operations.isDone(retired) || killed, "a fenced netmod still has connections");
        });
    }

    void startEveryNetmod() {
        for (SimulatedNetMod.NetModKind kind : SimulatedNetMod.NetModKind.values()) {
            if (!netMods.containsKey(kind)) {
                start(kind);
            }
        }
    }

    private void start(SimulatedNetMod.NetModKind kind) {
        netMods.put(kind, new SimulatedNetMod(this, kind));
        engine.add(netMods.get(kind).transport);
    }

    void die() {
        killed = true;
        simulation.count("deaths", 1);
        exit();
        boolean launcherTells = simulation.oneIn(2);
        for (SimulatedRank other : simulation.living()) {
            // Without the launcher's word, a parked thread makes its rank contact the peer that it waits for.
            simulation.after(50_000_000, () -> other.guard(() -> other.learnOfDeath(id, launcherTells)));
        }
    }

    private void learnOfDeath(ProcessId peer, boolean fromLauncher) {
        if (fromLauncher || memory.isFull()) {
            engine.onDeath(peer);
        } else {
            engine.connect(engine.peer(peer));
        }
    }

    void close() {
        closing = engine.close();
    }

    private void exit() {
        dead = true;
        engine.terminate();
    }

    void countWhatHappened() {
        Snapshot snapshot = program.snapshot();
        snapshot.counters().forEach(simulation::count);
        if (snapshot.unexpected().isEmpty() && !simulation.hasWindow()) {
            assertEquals(0, snapshot.counters().get("unexpected.bytes"), "the budget was not all given back");
        }
        for (Snapshot.Route route : snapshot.routes()) {
            simulation.count("swaps", route.swaps());
            simulation.count("failovers", route.failovers());
            simulation.count("retransmissions", route.retransmissions());
        }
    }

    @Override
    public String toString() {
        List<DeviceException> failures = simulation.ranks.stream()
                .map(other -> engine.peer(other.id).failure())
                .toList();
        return "\n" + failures + " " + program.snapshot() + (isMoved() ? "" : " in use()");
    }
}
