package org.batonmpi.spi.netmod;

import org.osgi.annotation.versioning.ConsumerType;

/** Offered by a connection whose sent packets stay readable until the peer has taken them, as in a ring. */
@ConsumerType
public interface Retention {
    /**
     * Gives back the most recent packets sent, oldest first: at least all that the peer's receiver has not been given.
     * Called just before {@link Connection#close}, also on a broken connection.
     */
    void recover(PacketSink sink);
}
