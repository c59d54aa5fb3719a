package org.batonmpi.core.device;

import org.batonmpi.core.progress.Scheduler;
import org.batonmpi.core.route.Switchboard;
import org.batonmpi.core.util.Allocator;

/** All that an {@link Engine} needs from outside. The engine calls it with its lock held, so nothing here blocks. */
public interface Surroundings extends Scheduler, Switchboard {
    /** Returns where buffers come from. */
    Allocator allocator();

    /** Runs slow clean-up elsewhere. */
    void defer(Runnable task);
}
