package org.batonmpi.core.engine;

/** All that an {@link Engine} needs from outside. The engine calls it with its lock held, so nothing here blocks. */
public interface Surroundings {
    /** Returns a steady time. */
    long nowNs();

    /** Wakes the background thread from the sleep that {@link Engine#rest} allowed, or to stand in for a parked thread. */
    void summon();

    /** Runs slow clean-up elsewhere. */
    void defer(Runnable task);

    /** Starts to connect. The attempt ends in {@link Attempt#connected} or {@link Attempt#failed}. */
    void dial(Attempt attempt);
}
