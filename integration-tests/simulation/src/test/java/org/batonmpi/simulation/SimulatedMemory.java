package org.batonmpi.simulation;

import org.batonmpi.core.util.Allocator;
import org.batonmpi.spi.Store;

/**
 * A rank's simulated memory. Its heap is full now and then, its direct memory is small and may run out, and in some
 * runs an allocation fails although the reserve was there, as when another thread takes what the collector has freed.
 */
final class SimulatedMemory implements Allocator {
    private final Simulation simulation;
    private final long directLimitBytes;
    private long fullUntilNs;
    private boolean reserved = true;

    /** How many more places that allocate are passed before one fails; negative for no such failure. */
    private int untilFailure = -1;

    /** The error that has struck inside the engine, if one has. */
    OutOfMemoryError struck;

    SimulatedMemory(Simulation simulation) {
        this.simulation = simulation;
        directLimitBytes = simulation.oneIn(2) ? 16 << 10 << simulation.random.nextInt(8) : 1 << 30;
    }

    void fill() {
        simulation.count("full heaps", 1);
        reserved = false;
        fullUntilNs = simulation.nowNs + simulation.random.nextLong(simulation.oneIn(8) ? 800_000_000 : 20_000_000);
    }

    boolean isFull() {
        return simulation.nowNs < fullUntilNs;
    }

    void failSoon() {
        untilFailure = simulation.random.nextInt(10);
    }

    /** Stands for any allocation in the engine, or in what it calls. */
    void allocate() {
        if (untilFailure >= 0 && untilFailure-- == 0 && !simulation.healed) {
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
        if (!simulation.healed && simulation.oneIn(20)) {
            simulation.count("direct memory exhausted", 1);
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
