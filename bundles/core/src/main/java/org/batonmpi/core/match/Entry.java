package org.batonmpi.core.match;

import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/** A receive or a message, as a {@link MatchQueue} sees it. */
public abstract class Entry<E extends Entry<E>> {
    /** See {@link Envelope}. Fixed while the entry is queued. */
    public long envelope;

    /** The sender's rank in the context, or {@link Device#ANY}. Fixed while the entry is queued. */
    public int source;

    long sequence;
    boolean queued;
    byte views;

    @Nullable
    E previous;

    @Nullable
    E next;

    @Nullable
    Node<E> exactNode;

    @Nullable
    Node<E> @Nullable [] wildcardNodes;

    /** Tells whether it is in a queue. */
    public final boolean isQueued() {
        return queued;
    }
}
