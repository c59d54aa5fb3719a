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
final class Rank implements Surroundings {
    final World world;
    final int number;
    final ProcessId id;
    final Memory memory;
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
        memory = new Memory(world);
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
        new Call(this, attempt).start();
    }

    /** Runs something that enters the engine. An error that strikes there must end the rank, and be named as the cause. */
    void guard(Runnable action) {
        try {
            action.run();
        } catch (OutOfMemoryError e) {
            assertSame(memory.struck, e);
            assertTrue(engine.progress().gate().hasFailed(), "an error came out of an engine that goes on");
        }
        if (engine.progress().gate().hasFailed() && !dead) {
            DeviceException failure = engine.progress().gate().failure();
            if (failure.getCause() != memory.struck) {
                throw failure;
            }
            world.count("failed engines", 1);
            die();
        }
    }

    ConnectAttempt admit(Rank caller, ConnectAttempt dialled) {
        ConnectAttempt[] admitted = {null};
        guard(() -> admitted[0] = engine.admit(caller.id, dialled.request()));
        return admitted[0];
    }

    boolean isRunning() {
        return !dead && world.nowNs >= pausedUntilNs && !memory.isFull();
    }

    void call() {
        guard(memory.isFull() ? program::callWithFullHeap : program::call);
    }

    void step() {
        if (dead || world.nowNs < pausedUntilNs) {
            return;
        }
        engine.progress().gate().awaitReserve(0);
        if (world.nowNs >= engine.progress().timers().dueNs()) {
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
            guard(() -> engine.fence(bundle.transport));
            assertTrue(Operations.isDone(retired) || killed, "a fenced netmod still has connections");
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
            world.after(50_000_000, () -> other.guard(() -> other.learnOfDeath(id, launcherTells)));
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
        snapshot.counters().forEach(world::count);
        if (snapshot.unexpected().isEmpty() && !world.hasWindow()) {
            assertEquals(0, snapshot.counters().get("unexpected.bytes"), "the budget was not all given back");
        }
        for (Snapshot.Route route : snapshot.routes()) {
            world.count("swaps", route.swaps());
            world.count("failovers", route.failovers());
            world.count("retransmissions", route.retransmissions());
        }
    }

    @Override
    public String toString() {
        List<DeviceException> failures = world.ranks.stream()
                .map(other -> engine.peer(other.id).failure())
                .toList();
        return "\n" + failures + " " + program.snapshot() + (isMoved() ? "" : " in use()");
    }
}
