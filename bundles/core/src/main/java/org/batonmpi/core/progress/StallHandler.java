package org.batonmpi.core.progress;

import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** Looks into a wait that has lasted, and fails its operations if nothing can ever end them. */
public interface StallHandler {
    /**
     * Called by the parked thread itself, without the lock: when it parks, when it is woken early, and now and then.
     *
     * @param operations those of which the thread awaits any one
     * @param waitedNs how long it has been parked
     * @return how soon to call again, if sooner than usual
     */
    long onStalled(@Nullable Operation[] operations, long waitedNs);
}
