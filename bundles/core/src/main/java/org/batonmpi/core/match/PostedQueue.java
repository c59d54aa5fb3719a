package org.batonmpi.core.match;

import org.jspecify.annotations.Nullable;

/** Receives, which may have wildcards, searched by messages, which have none. */
public final class PostedQueue<E extends Entry<E>> extends MatchQueue<E> {
    private final int[] hashedOfKind = new int[Envelope.KINDS];

    /** Removes and returns the oldest receive that a message matches. */
    public @Nullable E take(long envelope, int source) {
        E oldest = first;
        if (oldest != null && !Envelope.matches(oldest.envelope, oldest.source, envelope, source)) {
            oldest = search(envelope, source);
        }
        if (oldest != null) {
            remove(oldest);
        }
        return oldest;
    }

    /** Returns the receive that was posted just before a queued one. */
    public @Nullable E before(E entry) {
        return entry.previous;
    }

    private @Nullable E search(long envelope, int source) {
        hashAll(0);
        E oldest = null;
        for (int kind = 0; kind < Envelope.KINDS; kind++) {
            if (hashedOfKind[kind] != 0) {
                E candidate = index.first(Envelope.widen(envelope, kind), Envelope.widenSource(source, kind));
                if (candidate != null && (oldest == null || candidate.sequence < oldest.sequence)) {
                    oldest = candidate;
                }
            }
        }
        return oldest;
    }

    @Override
    void onHashed(E entry, int change) {
        hashedOfKind[Envelope.kind(entry.envelope, entry.source)] += change;
    }
}
