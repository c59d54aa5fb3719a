package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.core.engine.Attempt;
import org.batonmpi.core.engine.Engine;
import org.batonmpi.core.engine.Surroundings;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Snapshot;

/** A simulated process: a real engine, its netmods and its program. */
final class Rank implements Surroundings {
    final World world;
    final int number;
    final ProcessId id;
    final Engine engine;
    final Program program;
    final Map<Bundle.Kind, Bundle> bundles = new EnumMap<>(Bundle.Kind.class);
    boolean dead;
    /** Whether it died before its program had ended. */
    boolean killed;

    long pausedUntilNs;
    private Operation moving = new Operation();
    private Operation closing = new Operation();

    Rank(World world, int number) {
        this.world = world;
        this.number = number;
        id = new ProcessId("simulated", number);
        engine = new Engine(id, world.settings, this, false);
        program = new Program(this);
        for (Bundle.Kind kind : Bundle.Kind.values()) {
            if (!world.oneIn(world.lends ? 12 : 4)) {
                start(kind);
            }
        }
    }

    @Override
    public long nowNs() {
        return world.nowNs;
    }

    @Override
    public void summon() {}

    @Override
    public void defer(Runnable task) {
        task.run();
    }

    @Override
    public void dial(Attempt attempt) {
        new Call(this, attempt).start();
    }

    void step() {
        if (dead || world.nowNs < pausedUntilNs) {
            return;
        }
        if (world.nowNs >= engine.dueNs()) {
            engine.maintain();
        }
        engine.step();
        if (Operations.isDone(closing)) {
            assertNull(Operations.failure(closing));
            exit();
        }
    }

    void swap() {
        if (isMoved()) {
            moving = engine.use(
                    world.oneIn(8)
                            ? "auto"
                            : world.any(List.of(Bundle.Kind.values())).label());
        }
    }

    boolean isMoved() {
        return !Operations.isPending(moving);
    }

    void stopOrStartNetmod() {
        Bundle.Kind kind = world.any(List.of(Bundle.Kind.values()));
        Bundle bundle = bundles.remove(kind);
        if (bundle == null) {
            start(kind);
            return;
        }
        Operation retired = engine.retire(bundle.transport);
        world.after(world.oneIn(3) ? 1_000_000 : 100_000_000, () -> {
            world.count("fences", Operations.isPending(retired) ? 1 : 0);
            engine.fence(bundle.transport);
            assertTrue(Operations.isDone(retired), "a fenced netmod still has connections");
        });
    }

    void startEveryNetmod() {
        for (Bundle.Kind kind : Bundle.Kind.values()) {
            if (!bundles.containsKey(kind)) {
                start(kind);
            }
        }
    }

    private void start(Bundle.Kind kind) {
        bundles.put(kind, new Bundle(this, kind));
        engine.add(bundles.get(kind).transport);
    }

    void die() {
        killed = true;
        world.count("deaths", 1);
        exit();
        boolean launcherTells = world.oneIn(2);
        for (Rank other : world.living()) {
            // Without the launcher's word, a parked thread makes its rank contact the peer that it waits for.
            world.after(50_000_000, launcherTells ? () -> other.engine.onDeath(id) : () -> other.contact(id));
        }
    }

    private void contact(ProcessId peer) {
        engine.connect(engine.peer(peer));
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
        snapshot.counters().forEach(world::count);
        for (Snapshot.Route route : snapshot.routes()) {
            world.count("swaps", route.swaps());
            world.count("failovers", route.failovers());
            world.count("retransmissions", route.retransmissions());
        }
    }

    @Override
    public String toString() {
        return "\n" + program.snapshot() + (isMoved() ? "" : " in use()");
    }
}
