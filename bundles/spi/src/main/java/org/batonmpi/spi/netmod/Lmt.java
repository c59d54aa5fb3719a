package org.batonmpi.spi.netmod;

import org.batonmpi.spi.Data;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Large message transfer: moves a payload between contiguous buffers by the netmod's own means. Without it, the core
 * sends the payload as packets.
 *
 * <pre>
 * receiver                          sender
 * receive(t)  -- CTS, cookie -----> send(t, cookie)    a put, or a tagged send, starts here
 * fetch(t)   &lt;-- COOKIE, if any ---                    a get starts here
 * onPayload(t) - DONE ------------> release(t)
 * </pre>
 *
 * <p>A transfer id is unique among the transfers in one direction of a connection. A transfer that fails breaks the
 * connection, and the core starts it again on the next. All calls are made with the engine's lock held; a netmod that
 * is short of a resource queues the work.
 */
@ConsumerType
public interface Lmt {
    /** From {@link #send}: the receiver needs no call of {@link #fetch}. */
    long NO_COOKIE = -1;

    /** Returns the smallest payload worth moving this way. */
    long thresholdBytes();

    /**
     * Tells whether both buffers must be {@link Data#isStable}. Otherwise they may be heap memory. They are never in an
     * arena that can close.
     */
    boolean needsNativeMemory();

    /** Prepares to receive exactly {@code length} bytes, and returns a cookie for the sender. */
    long receive(long transfer, Data data, long offset, long length);

    /** Sends or exposes the payload, and returns a cookie for {@link #fetch} or {@link #NO_COOKIE}. */
    long send(long transfer, long cookie, Data data, long offset, long length);

    /** Fetches the payload that the sender has exposed. */
    default void fetch(long transfer, long cookie) {
        throw new UnsupportedOperationException("this netmod's senders give no cookie");
    }

    /** Forgets a sent payload, which the receiver now has. */
    void release(long transfer);
}
