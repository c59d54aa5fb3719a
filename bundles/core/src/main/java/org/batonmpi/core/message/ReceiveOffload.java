package org.batonmpi.core.message;

import java.util.Map;
import org.batonmpi.core.match.PostedQueue;
import org.batonmpi.core.path.Path;
import org.batonmpi.spi.netmod.Receiver;

/**
 * Matching that a netmod does for the core. A receive that it is given stays in the core's queue, whose order remains
 * the authority. Everything is called with the engine's lock held.
 */
public interface ReceiveOffload {
    /** Learns of a receive that has just become the newest in its queue, and may hand it to a netmod. */
    void onPosted(Receive receive, PostedQueue<Receive> queue);

    /**
     * Makes sure that no netmod has a receive, so that the core may match, cancel or fail it.
     *
     * @return false if a message has landed in it; it has then left its queue, and {@link #onLanded} will return it
     */
    boolean reclaim(Receive receive);

    /** Returns the receive that a netmod reports with {@link Receiver#onMatched}. It has left its queue. */
    Receive onLanded(Path path, int number);

    /** Learns of a path before it starts. */
    void onPathAdded(Path path);

    /** Learns of a path before it closes. */
    void onPathRemoved(Path path);

    /** Adds its counters. */
    void count(Map<String, Long> counters);
}
