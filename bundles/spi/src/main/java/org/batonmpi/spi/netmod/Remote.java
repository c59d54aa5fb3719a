package org.batonmpi.spi.netmod;

import org.batonmpi.spi.ProcessId;

/**
 * The other side of a connection.
 *
 * @param id the peer
 * @param sameHost whether it runs on the same kernel; it may still be in another container
 * @param dialled whether this side asked for the connection: true on exactly one side
 * @param card its endpoint's {@link Endpoint#card}
 */
public record Remote(ProcessId id, boolean sameHost, boolean dialled, byte[] card) {}
