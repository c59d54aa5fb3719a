package org.batonmpi.provider.portals;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Events, oldest first. */
@ConsumerType
public interface EventQueue {
    /** {@code PtlEQGet}: removes the oldest event, which is valid until the next call on this queue. */
    @Nullable
    PortalsEvent get();

    /** Tells whether an event has ever been lost because the queue was full: {@code PTL_EQ_DROPPED}. */
    boolean hasDropped();
}
