package org.batonmpi.core.match;

import org.jspecify.annotations.Nullable;

/** Messages, searched by receives. */
public final class UnexpectedQueue<E extends Entry<E>> extends MatchQueue<E> {
    /** Returns the oldest message that a receive matches, and leaves it queued. */
    public @Nullable E find(long envelope, int source) {
        E oldest = first;
        if (oldest == null || Envelope.matches(envelope, source, oldest.envelope, oldest.source)) {
            return oldest;
        }
        hashAll(Envelope.kind(envelope, source));
        return index.first(envelope, source);
    }
}
