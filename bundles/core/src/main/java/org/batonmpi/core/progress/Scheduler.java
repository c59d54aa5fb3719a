package org.batonmpi.core.progress;

/** The clock and the background thread. It may be called with the engine's lock held, so nothing here blocks. */
public interface Scheduler {
    /** Returns a steady time. */
    long nowNs();

    /** Wakes the background thread, to stand in for a parked thread or because its sleep no longer fits. */
    void summon();

    /** Tells whether other threads are making a path just now, and so have better use for a core than a waiter has. */
    default boolean isConnecting() {
        return false;
    }
}
