package org.batonmpi.core.util;

import org.jspecify.annotations.Nullable;

/** An object's place in a {@link KeyIndex} or a {@link NodeQueue}. It is in one of them at a time. */
public final class Node<T> {
    final T owner;
    long key;
    int subkey;
    boolean oldest;
    Node<T> previous = this;
    Node<T> next = this;

    @Nullable
    Node<T> nextKey;

    /** Makes a node that is in no collection. */
    public Node(T owner) {
        this.owner = owner;
    }

    /** Joins a ring of nodes. */
    void linkBefore(Node<T> successor) {
        next = successor;
        previous = successor.previous;
        previous.next = this;
        successor.previous = this;
    }

    /** Leaves its ring. */
    void unlink() {
        if (next != this) {
            next.previous = previous;
            previous.next = next;
            next = this;
            previous = this;
        }
    }
}
