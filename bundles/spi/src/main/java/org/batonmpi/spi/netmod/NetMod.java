package org.batonmpi.spi.netmod;

import java.io.IOException;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Settings;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A transport. A bundle registers one as an OSGi service, and the core picks among those present.
 *
 * <p>A netmod moves packets in order between two processes. It needs no listener, authentication or thread: the core
 * brings the two sides together on a {@link Line}. Matching, flow control, swaps and recovery are the core's too.
 *
 * <p>Any thread may call these methods; the engine's lock is not held.
 */
@ConsumerType
public interface NetMod {
    /** The cost of a peer that cannot be reached. */
    int UNREACHABLE = Integer.MAX_VALUE;

    /** Returns the name that users choose it by, in lower case. */
    String name();

    /**
     * Guesses the lowest that {@link Endpoint#cost} can be, without loading a library or opening anything. Cost is
     * about the nanoseconds that a small message takes: shared memory is 100, RDMA 2,000 and TCP 10,000.
     */
    int estimateCost(boolean sameHost, Settings settings);

    /**
     * Tells whether its connections go through memory that both processes map, as {@link Connection#sharesMemory} does.
     * While a process prefers a netmod that says no, its windows and collectives keep out of peers' memory too.
     */
    default boolean usesSharedMemory() {
        return false;
    }

    /** Says what it can do here, for {@code baton info}. It may load libraries to find out, and does not throw. */
    NetModInfo describe(Settings settings);

    /**
     * Opens this process's endpoint, when the netmod is first needed in a session.
     *
     * @throws IOException saying why the netmod is unavailable
     */
    Endpoint open(EndpointHost host) throws IOException;
}
