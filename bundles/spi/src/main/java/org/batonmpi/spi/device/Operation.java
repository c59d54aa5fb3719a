package org.batonmpi.spi.device;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The state and the result of a send, a receive or a probe. The caller supplies it, so that the object that an API call
 * returns can be the only one allocated. It has no public members for such a subclass to inherit: use
 * {@link Operations}.
 *
 * <p>An operation is idle, pending or done. One that is not pending may be started again.
 */
@ConsumerType
public class Operation {
    byte state;
    boolean cancelled;
    final boolean continued;
    short signature;
    int source;
    int tag;
    long length;
    long serial;

    @Nullable
    DeviceException failure;

    @Nullable
    Object handle;

    /** Makes an idle operation. */
    public Operation() {
        this(false);
    }

    /** Makes an idle operation that, if {@code continued}, has {@link #onDone} called each time it ends. */
    protected Operation(boolean continued) {
        this.continued = continued;
    }

    /**
     * Continues the work. Whichever thread makes progress next calls it, the background thread included, without the
     * engine's lock and never from inside the call that started the operation. It may start operations, this one too,
     * but must not wait for any. If it throws, the device {@linkplain Device#fail fails}. Continuations of different operations may run at the same time.
     */
    protected void onDone() {}
}
