package org.batonmpi.provider.portals;

import java.io.IOException;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A process's presence on a Portals network. The calls that set it up throw an {@link IOException} that names the
 * return code. Those on the path of a message return the code.
 */
@ConsumerType
public interface NetworkInterface {
    /** Returns the limits that it has, which may differ from those desired. */
    Limits limits();

    /** Tells whether all memory given to it must be {@link Data#isStable}. */
    boolean needsNativeMemory();

    /** Tells whether messages land only during {@link #progress}, and are acknowledged only after that call. */
    boolean progressesManually();

    /** Tells whether messages have been measured to arrive sooner when receives are lent to its priority list. */
    default boolean matchesFaster() {
        return false;
    }

    /** Returns what another process needs to reach it, such as its NID and PID. Any thread may call. */
    byte[] address();

    /** Returns the cost of a peer whose card is an {@link #address}, or {@link NetMod#UNREACHABLE}. Any thread. */
    int cost(Remote peer);

    /**
     * Finds the way to a peer whose card is an {@link #address}. Both sides call at once, with the ends of one line,
     * which the interface may take over. Any thread may call, and it may block.
     */
    TargetProcess connect(Remote peer, Line line) throws IOException;

    /** {@code PtlEQAlloc}: makes a queue with room for {@code count} events. */
    EventQueue allocateQueue(int count) throws IOException;

    /**
     * {@code PtlPTAlloc}: takes a free entry of the portal table.
     *
     * @param flowControl whether it is disabled, rather than drop a message, for want of an entry, a header or an event
     */
    Portal allocatePortal(EventQueue queue, boolean flowControl) throws IOException;

    /** {@code PtlMDBind}: describes all of memory, for operations whose events go to the queue. */
    MemoryDescriptor bind(EventQueue queue) throws IOException;

    /** Moves a bounded number of messages, and returns zero if nothing happened. */
    int progress();

    /** Prepares to sleep, as {@link Endpoint#arm} does. The caller has emptied its event queues. */
    long arm();

    /** Does rare work, such as noticing that a target has gone. */
    void maintain(long nowNs);

    /** {@code PtlNIFini}: releases its portals, entries, descriptors and queues. Its targets have been closed. */
    void close();
}
