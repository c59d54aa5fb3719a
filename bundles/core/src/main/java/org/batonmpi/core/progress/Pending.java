package org.batonmpi.core.progress;

import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The engine's record of an operation that has not ended. It is the operation's handle until then. */
public class Pending {
    private static final Operation NONE = new Operation();

    private Operation operation = NONE;

    /** The thread that is parked until the operation ends. */
    @Nullable
    Thread waiter;

    /** Makes an operation pending, with this as its record. */
    public final void begin(Operation started) {
        Operations.begin(started);
        attach(started);
    }

    final void attach(Operation pending) {
        operation = pending;
        Operations.setHandle(pending, this, 0);
    }

    /** Lets go of the operation, which then has the given handle, and returns it. */
    final Operation detach(@Nullable Object handle, long serial) {
        Operation detached = operation;
        operation = NONE;
        Operations.setHandle(detached, handle, serial);
        return detached;
    }

    public final Operation operation() {
        return operation;
    }
}
