package org.batonmpi.provider.software.match;

import org.jspecify.annotations.Nullable;

/**
 * Entries or unexpected headers, oldest first. It allocates nothing and is for one thread at a time.
 *
 * @param <T> what it holds
 */
public final class MatchList<T extends Matchable<T>> {
    private @Nullable T first;
    private @Nullable T last;
    private int size;

    /** Adds the youngest member. */
    public void append(T member) {
        if (member.list != null) {
            throw new IllegalStateException("it is on a list already");
        }
        member.list = this;
        member.previous = last;
        if (last == null) {
            first = member;
        } else {
            last.next = member;
        }
        last = member;
        size++;
    }

    /** Removes a member, and tells whether it was one. */
    public boolean unlink(T member) {
        if (member.list != this) {
            return false;
        }
        T before = member.previous;
        T after = member.next;
        if (before == null) {
            first = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
        member.previous = null;
        member.next = null;
        member.list = null;
        size--;
        return true;
    }

    /** Returns the oldest member that matches, and leaves it on the list. */
    public @Nullable T search(long source, long matchBits, long ignoreBits) {
        return searchFrom(first, source, matchBits, ignoreBits);
    }

    /** Searches from {@code start} on, to go past a member that matched but would not do. */
    public @Nullable T searchFrom(@Nullable T start, long source, long matchBits, long ignoreBits) {
        T member = start;
        while (member != null && !member.matches(source, matchBits, ignoreBits)) {
            member = member.next;
        }
        return member;
    }

    /** Removes and returns the oldest member that matches. */
    public @Nullable T take(long source, long matchBits, long ignoreBits) {
        T member = search(source, matchBits, ignoreBits);
        if (member != null) {
            unlink(member);
        }
        return member;
    }

    /** Returns the oldest member. */
    public @Nullable T first() {
        return first;
    }

    /** Returns the number of members. */
    public int size() {
        return size;
    }
}
