package org.batonmpi.spi.netmod;

import org.osgi.annotation.versioning.ProviderType;

/** The core's end of a connection. Call it only from {@link Endpoint#poll}. */
@ProviderType
public interface Receiver extends PacketSink {
    /** Reports that all of a payload asked for with {@link Lmt#receive} is in place. */
    void onPayload(long transfer);

    /**
     * Reports a packet whose payload has landed in a lent receive, in place of {@link #onPacket}.
     *
     * @param length that of the payload as it was sent, even if the receive had no room for all of it
     */
    default void onMatched(int loan, long header, long envelope, int length) {
        throw new IllegalStateException("no receive was lent");
    }

    /**
     * Reports, once, that nothing more will arrive, after delivering what did. The core closes the connection, and
     * works out for itself whether the peer is dead.
     */
    void onBroken(String reason);
}
