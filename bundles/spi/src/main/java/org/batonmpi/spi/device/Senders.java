package org.batonmpi.spi.device;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Says who could end a receive from any source, so that the device can fail a wait that nobody can end. It is called
 * by the waiting thread, without the engine's lock, and only once the wait has lasted.
 */
@ConsumerType
public interface Senders {
    /** Returns the processes whose programs send to a context of this process; none if that is not known. */
    Iterable<Peer> of(int context);

    /** Tells whether this process may have a thread, beside the caller, that could send to itself. */
    boolean mayOtherThreadsSend();
}
