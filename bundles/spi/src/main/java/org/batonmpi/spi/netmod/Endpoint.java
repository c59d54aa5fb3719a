package org.batonmpi.spi.netmod;

import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.batonmpi.spi.Line;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A netmod's presence in one process for one session.
 *
 * <p>Methods marked <em>locked</em> are called with the engine's lock held, by any thread, virtual or interrupted ones
 * included. They must not block. The core never calls a netmod from inside one of its own {@link Receiver} methods,
 * except for {@link Offload#withdraw}. If a locked method throws, the core closes the connections concerned and finds
 * other paths.
 */
@ConsumerType
public interface Endpoint {
    /** Returns what a peer needs in order to judge and reach this endpoint: at least a wire version. Not locked. */
    byte[] card();

    /** Returns the cost of a peer with this card, or {@link NetMod#UNREACHABLE}. Not locked. */
    int cost(Remote peer);

    /**
     * Connects. Both processes call this at the same time, each on a thread that may block, with the two ends of one
     * line. They may exchange frames on it and may {@link Line#detach} it; the core closes it afterwards. Not locked:
     * polling and other connects go on meanwhile, and a pair may have several connections at once.
     *
     * @throws IOException saying why the peer cannot be reached, with nothing left allocated
     */
    Connection connect(Remote peer, Line line) throws IOException;

    /**
     * Sends what is held back and delivers what has arrived on the started connections, a bounded amount from each.
     * Locked. Called only while a connection is open.
     *
     * @return zero if nothing happened
     */
    int poll();

    /**
     * Prepares for the core to sleep until a channel given to {@link EndpointHost#watch} is ready. The core polls
     * afterwards, and calls this again before each sleep. Locked.
     *
     * @return the most nanoseconds that the core may sleep: zero if there is work, {@link Long#MAX_VALUE} if the
     *     channels announce everything, a millisecond or so if there is nothing to sleep on
     */
    long arm();

    /** Does rare work, such as noticing that a peer has gone. Called every few tens of milliseconds from the first connection on. Locked. */
    default void maintain(long nowNs) {}

    /** Reports counters, such as {@code retransmissions}. Locked. */
    default void counters(ObjLongConsumer<String> sink) {}

    /** Tells whether a job that starts on this netmod should connect all its ranks at once. Not locked. */
    default boolean connectsInBulk() {
        return false;
    }

    /** Releases everything. Every connection has been closed and every deferred task has run. Not locked. */
    void close();
}
