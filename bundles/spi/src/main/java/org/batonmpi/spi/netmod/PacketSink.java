package org.batonmpi.spi.netmod;

import java.lang.foreign.MemorySegment;
import org.osgi.annotation.versioning.ProviderType;

/** Takes packets. */
@ProviderType
public interface PacketSink {
    /**
     * Takes one packet, and does not throw. The payload is valid only during the call.
     *
     * @return false if a thread now has what it waited for, so that it is best to end the poll; a hint only
     */
    boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length);
}
