package org.batonmpi.provider.portals;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Another process, as operations address it: {@code ptl_process_t}. Portals has no connections; opening and closing a
 * target adds what a netmod needs besides, which is news of a peer's end, and a fence.
 */
@ConsumerType
public interface TargetProcess {
    /** Returns the {@link PortalsEvent#initiator} of what it sends. Two targets for one process may have the same. */
    long id();

    /** Returns what carries the traffic, for people to read. */
    String description();

    /** Returns the size up to which a put has read its memory by the time it returns: {@code max_volatile_size}. */
    int maxVolatileSize();

    /**
     * Lets traffic flow.
     *
     * @param onLost told once, from {@link NetworkInterface#progress}, why nothing more will come from the peer
     */
    void open(Consumer<String> onLost);

    /**
     * Fences it, opened or not: no operation on it writes to memory afterwards, and the peer learns that it is lost.
     * Operations under way may or may not end with an event.
     */
    void close();
}
