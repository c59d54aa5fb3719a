package org.batonmpi.core.match;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Match queues, spread by context. Order matters only within a context, and a receive that stands for long in one must
 * not keep another's messages from matching the oldest entry.
 */
public final class Queues<E extends Entry<E>, Q extends MatchQueue<E>> {
    private static final int COUNT = 64;

    // Typed, so that a lookup needs one comparison of classes and no walk through superclasses.
    private final Q[] queues;

    /** Makes empty queues. */
    @SuppressWarnings("unchecked")
    public Queues(Supplier<Q> maker) {
        queues = (Q[]) new MatchQueue<?>[COUNT];
        for (int i = 0; i < COUNT; i++) {
            queues[i] = maker.get();
        }
    }

    /** Returns the queue of an envelope's context. */
    public Q of(long envelope) {
        return queues[Envelope.context(envelope) & (COUNT - 1)];
    }

    /** Returns the number of entries. */
    public int size() {
        int size = 0;
        for (int i = 0; i < COUNT; i++) {
            size += of(Envelope.of(i, 0)).size();
        }
        return size;
    }

    /** Returns entries that pass a test, at most {@code limit}, each context's oldest first. For rare events. */
    public List<E> select(Predicate<E> test, int limit) {
        List<E> selected = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            of(Envelope.of(i, 0)).select(test, limit, selected);
        }
        return selected;
    }
}
