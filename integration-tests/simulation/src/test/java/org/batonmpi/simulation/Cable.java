package org.batonmpi.simulation;

import java.util.List;

/** A simulated connection. Packets take a random time to cross it, and it can be reset or go silent. */
final class Cable {
    final World world;
    final Bundle.Kind kind;
    final int maxPayload;
    final int capacity;
    final boolean gets;
    /** Whether it swallows everything, and tells nobody. */
    boolean silent;

    boolean reset;
    private final List<CableEnd> ends = List.of(new CableEnd(this, 1), new CableEnd(this, 0));

    Cable(World world, Bundle.Kind kind) {
        this.world = world;
        this.kind = kind;
        maxPayload = (world.floods ? 16 << 10 : 1024) << world.random.nextInt(4);
        capacity = 2 << world.random.nextInt(5);
        gets = world.oneIn(2);
        world.cables.add(this);
    }

    CableEnd end(int side) {
        return ends.get(side);
    }

    boolean isLossy() {
        return kind != Bundle.Kind.RING;
    }

    void carry() {
        for (CableEnd end : ends) {
            end.carry();
        }
    }

    void sabotage() {
        if (isLossy() && world.oneIn(4)) {
            silent = true;
            world.count("black holes", 1);
        } else {
            reset = true;
        }
    }

    void onClosed() {
        if (ends.stream().allMatch(end -> end.closed)) {
            world.cables.remove(this);
        }
    }
}
