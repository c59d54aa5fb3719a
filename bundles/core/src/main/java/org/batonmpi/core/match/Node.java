package org.batonmpi.core.match;

import org.jspecify.annotations.Nullable;

/** An object's place in a {@link KeyIndex}. It is in one index at a time. */
public final class Node<T> {
    final T owner;
    long key;
    int subkey;
    boolean oldest;
    Node<T> previous = this;
    Node<T> next = this;

    @Nullable
    Node<T> nextKey;

    /** Makes a node that is in no index. */
    public Node(T owner) {
        this.owner = owner;
    }
}
