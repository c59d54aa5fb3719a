package org.batonmpi.provider.software.match;

import org.jspecify.annotations.Nullable;

/**
 * What a {@link MatchList} holds: an entry that awaits messages, or the header of a message that awaits an entry. It
 * carries its own links, so it is on one list at a time and may be reused once it is unlinked.
 *
 * @param <T> the subclass
 */
public abstract class Matchable<T extends Matchable<T>> {
    /** The source that matches every source. */
    public static final long ANY_SOURCE = -1;

    long source;
    long matchBits;
    long ignoreBits;

    @Nullable
    T previous;

    @Nullable
    T next;

    @Nullable
    MatchList<T> list;

    /** Says what it matches. A message's header ignores no bits. */
    public final void matchOn(long source, long matchBits, long ignoreBits) {
        this.source = source;
        this.matchBits = matchBits;
        this.ignoreBits = ignoreBits;
    }

    /** Tells whether the sources agree, and every bit that neither side ignores. */
    public final boolean matches(long otherSource, long otherBits, long otherIgnoreBits) {
        return ((matchBits ^ otherBits) & ~(ignoreBits | otherIgnoreBits)) == 0
                && (source == otherSource || source == ANY_SOURCE || otherSource == ANY_SOURCE);
    }

    /** Returns the source, or {@link #ANY_SOURCE}. */
    public final long source() {
        return source;
    }

    /** Returns the match bits. */
    public final long matchBits() {
        return matchBits;
    }

    /** Returns the bits that are not compared. */
    public final long ignoreBits() {
        return ignoreBits;
    }

    /** Returns the next younger member of its list. */
    public final @Nullable T next() {
        return next;
    }

    /** Tells whether it is on a list. */
    public final boolean isLinked() {
        return list != null;
    }
}
