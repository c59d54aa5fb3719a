package org.batonmpi.core.util;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue that can lose any entry in constant time, and allocates nothing. */
public final class NodeQueue<T> {
    private @Nullable Node<T> oldest;

    /** Tells whether it holds nothing. */
    public boolean isEmpty() {
        return oldest == null;
    }

    /** Returns the owner of the oldest node. */
    public @Nullable T first() {
        return oldest == null ? null : oldest.owner;
    }

    /** Returns the owner of the node behind one that is in this queue. */
    public @Nullable T after(Node<T> node) {
        return node.next == oldest ? null : node.next.owner;
    }

    /** Adds a node as the newest. */
    public void add(Node<T> node) {
        if (oldest == null) {
            oldest = node;
        } else {
            node.linkBefore(oldest);
        }
    }

    /** Removes a node that is in this queue. */
    public void remove(Node<T> node) {
        if (oldest == node) {
            oldest = node.next == node ? null : node.next;
        }
        node.unlink();
    }

    /** Returns the owners, oldest first. For rare events. */
    public List<T> toList() {
        List<T> owners = new ArrayList<>();
        for (Node<T> node = oldest; node != null; node = node.next == oldest ? null : node.next) {
            owners.add(node.owner);
        }
        return owners;
    }
}
