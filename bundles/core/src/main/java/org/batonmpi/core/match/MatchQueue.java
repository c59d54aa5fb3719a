package org.batonmpi.core.match;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Entries in order of arrival, hashed on demand. Most programs match the oldest entry, which needs no hashing. A search
 * that gets past it first hashes the entries not hashed yet, so the cost per entry is constant at any depth.
 *
 * <p>An entry can be hashed in four views: under its own key, and with the tag, the source or both made wildcards.
 */
public abstract class MatchQueue<E extends Entry<E>> {
    final KeyIndex<E> index = new KeyIndex<>();

    @Nullable
    E first;

    private @Nullable E last;
    private final List<@Nullable E> lastHashed = new ArrayList<>();
    private long sequence;
    private int size;

    MatchQueue() {
        for (int view = 0; view < Envelope.KINDS; view++) {
            lastHashed.add(null);
        }
    }

    /** Tells whether it holds nothing. */
    public final boolean isEmpty() {
        return first == null;
    }

    /** Returns the number of entries. */
    public final int size() {
        return size;
    }

    /** Adds an entry as the newest. */
    public final void add(E entry) {
        E newest = last;
        if (newest == null) {
            first = entry;
        } else {
            newest.next = entry;
            entry.previous = newest;
        }
        last = entry;
        entry.queued = true;
        size++;
    }

    /** Removes an entry that is queued here. */
    public final void remove(E entry) {
        if (entry.views != 0) {
            unhash(entry);
        }
        E before = entry.previous;
        E after = entry.next;
        if (before == null) {
            first = after;
        } else {
            before.next = after;
            entry.previous = null;
        }
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
            entry.next = null;
        }
        entry.queued = false;
        size--;
    }

    /** Adds the oldest entries that pass a test to a list, until it has {@code limit}. */
    final void select(Predicate<E> test, int limit, List<E> selected) {
        for (E entry = first; entry != null && selected.size() < limit; entry = entry.next) {
            if (test.test(entry)) {
                selected.add(entry);
            }
        }
    }

    /** Told when an entry enters (+1) or leaves (-1) the index. */
    void onHashed(E entry, int change) {}

    final void hashAll(int view) {
        E hashed = lastHashed.get(view);
        if (hashed == last) {
            return;
        }
        for (E entry = hashed == null ? first : hashed.next; entry != null; entry = entry.next) {
            index.add(
                    node(entry, view), Envelope.widen(entry.envelope, view), Envelope.widenSource(entry.source, view));
            entry.views |= (byte) (1 << view);
            entry.sequence = sequence++;
            onHashed(entry, 1);
        }
        lastHashed.set(view, last);
    }

    private void unhash(E entry) {
        for (int views = entry.views; views != 0; views &= views - 1) {
            int view = Integer.numberOfTrailingZeros(views);
            index.remove(node(entry, view));
            onHashed(entry, -1);
            if (lastHashed.get(view) == entry) {
                lastHashed.set(view, entry.previous);
            }
        }
        entry.views = 0;
    }

    private Node<E> node(E entry, int view) {
        if (view == 0) {
            if (entry.exactNode == null) {
                entry.exactNode = new Node<>(entry);
            }
            return entry.exactNode;
        }
        if (entry.wildcardNodes == null) {
            entry.wildcardNodes = KeyIndex.newBuckets(Envelope.KINDS);
        }
        Node<E> node = entry.wildcardNodes[view];
        if (node == null) {
            node = new Node<>(entry);
            entry.wildcardNodes[view] = node;
        }
        return node;
    }
}
