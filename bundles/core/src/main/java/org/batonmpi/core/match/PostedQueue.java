package org.batonmpi.core.match;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.batonmpi.core.util.KeyIndex;
import org.batonmpi.core.util.Node;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/**
 * Receives, which may have wildcards, searched by messages, which have none. Most messages match the oldest receive,
 * which needs no hashing. In a long queue, a search that gets past it first hashes the receives not hashed yet.
 */
public final class PostedQueue<E extends Posted<E>> {
    /** A queue of up to this length is quicker to walk than to hash. */
    private static final int SCANNED_RECEIVES = 16;

    private final KeyIndex<E> index = new KeyIndex<>();
    private final KeyIndex<E> byContext = new KeyIndex<>();
    private final int[] hashedOfKind = new int[Wildcards.KINDS];
    private @Nullable E first;
    private @Nullable E last;
    private @Nullable E lastHashed;
    private @Nullable E lastByContext;
    private long sequence;
    private int size;

    public boolean isEmpty() {
        return first == null;
    }

    public int size() {
        return size;
    }

    /** Adds a receive as the newest. */
    public void add(E entry) {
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

    /** Removes and returns the oldest receive that a message matches. */
    @DontInline
    public @Nullable E take(long envelope, int source) {
        E oldest = first;
        if (oldest != null && !Wildcards.accept(oldest.envelope, oldest.source, envelope, source)) {
            oldest = size <= SCANNED_RECEIVES ? scan(oldest.next, envelope, source) : search(envelope, source);
        }
        if (oldest != null) {
            remove(oldest);
        }
        return oldest;
    }

    /** Removes a receive that is queued here. */
    public void remove(E entry) {
        if (entry.hashed || entry.contextNode != null) {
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

    /** Adds the oldest receives that pass a test to a list, until it has {@code limit}. */
    public void select(Predicate<E> test, int limit, List<E> selected) {
        for (E entry = first; entry != null && selected.size() < limit; entry = entry.next) {
            if (test.test(entry)) {
                selected.add(entry);
            }
        }
    }

    /** Adds the receives of one context to a list: those from any source, or the others. For rare events. */
    public void select(int context, boolean anySource, List<E> selected) {
        for (E entry = lastByContext == null ? first : lastByContext.next; entry != null; entry = entry.next) {
            entry.contextNode = new Node<>(entry);
            byContext.add(entry.contextNode, Envelope.context(entry.envelope), entry.source == Device.ANY ? 1 : 0);
            lastByContext = entry;
        }
        byContext.collect(context, anySource ? 1 : 0, selected);
    }

    private @Nullable E scan(@Nullable E from, long envelope, int source) {
        E entry = from;
        while (entry != null && !Wildcards.accept(entry.envelope, entry.source, envelope, source)) {
            entry = entry.next;
        }
        return entry;
    }

    @DontInline
    private @Nullable E search(long envelope, int source) {
        hashAll();
        E oldest = null;
        for (int kind = 0; kind < Wildcards.KINDS; kind++) {
            if (hashedOfKind[kind] != 0) {
                E candidate = index.first(Wildcards.widen(envelope, kind), Wildcards.widenSource(source, kind));
                if (candidate != null && (oldest == null || candidate.sequence < oldest.sequence)) {
                    oldest = candidate;
                }
            }
        }
        return oldest;
    }

    private void hashAll() {
        for (E entry = lastHashed == null ? first : lastHashed.next; entry != null; entry = entry.next) {
            if (entry.node == null) {
                entry.node = new Node<>(entry);
            }
            index.add(entry.node, entry.envelope, entry.source);
            entry.hashed = true;
            entry.sequence = sequence++;
            hashedOfKind[Wildcards.kind(entry.envelope, entry.source)]++;
            lastHashed = entry;
        }
    }

    @DontInline
    private void unhash(E entry) {
        if (entry.hashed) {
            index.remove(Objects.requireNonNull(entry.node));
            entry.hashed = false;
            hashedOfKind[Wildcards.kind(entry.envelope, entry.source)]--;
            lastHashed = lastHashed == entry ? entry.previous : lastHashed;
        }
        if (entry.contextNode != null) {
            byContext.remove(entry.contextNode);
            entry.contextNode = null;
            lastByContext = lastByContext == entry ? entry.previous : lastByContext;
        }
    }
}
