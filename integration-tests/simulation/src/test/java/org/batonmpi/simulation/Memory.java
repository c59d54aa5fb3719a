package org.batonmpi.simulation;

import org.batonmpi.core.util.Allocator;
import org.batonmpi.spi.Store;

/**
 * A rank's simulated memory. Its heap is full now and then, its direct memory is small and may run out, and in some
 * runs an allocation fails although the reserve was there, as when another thread takes what the collector has freed.
 */
final class Memory implements Allocator {
    private final World world;
    private final long directLimitBytes;
    private long fullUntilNs;
    private boolean reserved = true;

    /** How many more places that allocate are passed before one fails; negative for no such failure. */
    private int untilFailure = -1;

    /** The error that has struck inside the engine, if one has. */
    OutOfMemoryError struck;

    Memory(World world) {
        this.world = world;
        directLimitBytes = world.oneIn(2) ? 16 << 10 << world.random.nextInt(8) : 1 << 30;
    }

    void fill() {
        world.count("full heaps", 1);
        reserved = false;
        fullUntilNs = world.nowNs + world.random.nextLong(world.oneIn(8) ? 800_000_000 : 20_000_000);
    }

    boolean isFull() {
        return world.nowNs < fullUntilNs;
    }

    void failSoon() {
        untilFailure = world.random.nextInt(10);
    }

    /** Stands for any allocation in the engine, or in what it calls. */
    void allocate() {
        if (untilFailure >= 0 && untilFailure-- == 0 && !world.healed) {
            struck = new OutOfMemoryError("a simulated allocation");
            throw struck;
        }
    }

    @Override
    public boolean hasReserve() {
        return reserved;
    }

    @Override
    public void renewReserve() {
        if (isFull()) {
            throw new OutOfMemoryError("a simulated full heap");
        }
        reserved = true;
    }

    @Override
    public long[] newWords(int count) {
        allocate();
        return new long[count];
    }

    @Override
    public Store newDirectStore(int bytes) {
        if (!world.healed && world.oneIn(20)) {
            world.count("direct memory exhausted", 1);
            throw new OutOfMemoryError("simulated direct memory");
        }
        return new Store(bytes);
    }

    @Override
    public long heapLimitBytes() {
        return 8 * directLimitBytes;
    }

    @Override
    public long directLimitBytes() {
        return directLimitBytes;
    }
}
