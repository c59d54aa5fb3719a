package org.batonmpi.core.match;

import org.batonmpi.core.progress.Pending;
import org.batonmpi.core.util.Node;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/** A receive or a probe, as a {@link PostedQueue} sees it. */
public abstract class Posted<E extends Posted<E>> extends Pending {
    long envelope;
    int source;
    long sequence;
    boolean queued;
    boolean hashed;

    @Nullable
    E previous;

    @Nullable
    E next;

    @Nullable
    Node<E> node;

    /** Set while it is in the index of contexts. */
    @Nullable
    Node<E> contextNode;

    /** Says what it accepts, while it is not queued. The tag and the source may be {@link Device#ANY}. */
    public final void select(long wantedEnvelope, int wantedSource) {
        envelope = wantedEnvelope;
        source = wantedSource;
    }

    public final long envelope() {
        return envelope;
    }

    public final int source() {
        return source;
    }

    public final boolean isQueued() {
        return queued;
    }

    /** Returns the entry that was queued just before this one. */
    public final @Nullable E previous() {
        return previous;
    }
}
