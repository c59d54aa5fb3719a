package org.batonmpi.spi.netmod;

import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An ordered stream of packets to one peer, and one back. A packet is two header words, which are the core's, and a
 * payload. Every method is called with the engine's lock held and must not block.
 */
@ConsumerType
public interface Connection {
    /** Returns what carries it, such as {@code shared memory} or {@code UCX 1.13.1}. */
    String provider();

    /** Returns the largest payload of a packet: a multiple of 64, at least 1,024, and constant. */
    int maxPayload();

    /** Begins delivery. Packets that arrived earlier have been kept. Called once, before any send. */
    void start(Receiver receiver);

    /**
     * Sends a packet, unless there is no room. The payload has been copied when this returns. A broken connection
     * refuses packets, and says that it is broken from the next poll.
     *
     * @param more whether the packet may be held back until a send without {@code more}, or the next poll
     * @return false if nothing was sent; the core tries again after a poll, and does not sleep long meanwhile
     * @throws DataException from the data, with nothing sent and the connection unharmed
     */
    boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more);

    /** Tells whether the peer would get every packet sent so far if this side closed now. */
    boolean isFlushed();

    /** Returns the capability of giving back sent packets. Without it, the core keeps its own copy of each. */
    default @Nullable Retention retention() {
        return null;
    }

    /** Returns the capability of moving large payloads outside the stream. Both sides have it, or neither. */
    default @Nullable Lmt lmt() {
        return null;
    }

    /** Returns the capability of matching lent receives, if it {@link Offload#isWanted}. Constant. */
    default @Nullable Offload offload() {
        return null;
    }

    /** Tells whether the core should try to copy directly between buffers that both processes can map. */
    default boolean sharesMemory() {
        return false;
    }

    /**
     * Fences and releases the connection, started or not, in any state. Afterwards it calls its receiver no more and
     * touches no {@link Data}. What was not flushed may be lost. The peer gets what was flushed, and is then told that
     * the connection broke.
     */
    void close();
}
