package org.batonmpi.core.util;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of queues that allocates nothing per entry. A bucket chains the oldest node of each key; the nodes of
 * one key form a ring in order of arrival.
 */
public final class KeyIndex<T> {
    private @Nullable Node<T>[] buckets = newBuckets(2);
    private int keys;

    /** Tells whether it holds nothing. */
    public boolean isEmpty() {
        return keys == 0;
    }

    /** Adds a node behind the others of its key. */
    @DontInline
    public void add(Node<T> node, long key, int subkey) {
        node.key = key;
        node.subkey = subkey;
        Node<T> oldest = find(key, subkey);
        node.oldest = oldest == null;
        if (oldest != null) {
            node.linkBefore(oldest);
            return;
        }
        if (++keys * 2 > buckets.length) {
            grow();
        }
        chain(node);
    }

    /** Returns the owner of the oldest node with this key. */
    @DontInline
    public @Nullable T first(long key, int subkey) {
        Node<T> node = find(key, subkey);
        return node == null ? null : node.owner;
    }

    /** Adds the owners of the nodes with this key to a list, oldest first. */
    public void collect(long key, int subkey, List<T> owners) {
        Node<T> oldest = find(key, subkey);
        for (Node<T> node = oldest; node != null; node = node.next == oldest ? null : node.next) {
            owners.add(node.owner);
        }
    }

    /** Removes a node that is in this index. */
    @DontInline
    public void remove(Node<T> node) {
        Node<T> successor = node.next;
        node.unlink();
        if (node.oldest) {
            unchain(node);
            if (successor == node) {
                keys--;
            } else {
                successor.oldest = true;
                chain(successor);
            }
        }
    }

    /** Returns the owners, in order of key. For rare events. */
    public List<T> toList() {
        List<Node<T>> nodes = new ArrayList<>();
        for (Node<T> bucket : buckets) {
            for (Node<T> oldest = bucket; oldest != null; oldest = oldest.nextKey) {
                Node<T> node = oldest;
                do {
                    nodes.add(node);
                    node = node.next;
                } while (node != oldest);
            }
        }
        if (nodes.size() > 1) {
            nodes.sort(Comparator.comparingLong(node -> node.key));
        }
        List<T> owners = new ArrayList<>();
        for (Node<T> node : nodes) {
            owners.add(node.owner);
        }
        return owners;
    }

    private @Nullable Node<T> find(long key, int subkey) {
        Node<T> node = buckets[bucket(key, subkey)];
        while (node != null && (node.key != key || node.subkey != subkey)) {
            node = node.nextKey;
        }
        return node;
    }

    private void chain(Node<T> node) {
        int bucket = bucket(node.key, node.subkey);
        node.nextKey = buckets[bucket];
        buckets[bucket] = node;
    }

    private void unchain(Node<T> node) {
        int bucket = bucket(node.key, node.subkey);
        Node<T> before = buckets[bucket];
        if (before == node) {
            buckets[bucket] = node.nextKey;
        } else {
            while (Objects.requireNonNull(before).nextKey != node) {
                before = before.nextKey;
            }
            before.nextKey = node.nextKey;
        }
        node.nextKey = null;
    }

    @DontInline
    private void grow() {
        @Nullable Node<T>[] old = buckets;
        buckets = newBuckets(old.length * 4);
        for (Node<T> bucket : old) {
            Node<T> node = bucket;
            while (node != null) {
                Node<T> following = node.nextKey;
                chain(node);
                node = following;
            }
        }
    }

    /** Neighbouring keys share a cache line of buckets; the rest of the key is scattered by Fibonacci hashing. */
    private int bucket(long key, int subkey) {
        long scattered = ((key >>> 4) + subkey * 0x51_7CC1_B727_220AL) * 0x9E37_79B9_7F4A_7C15L;
        return ((int) (scattered >>> Long.numberOfLeadingZeros(buckets.length - 1L)) + (int) key)
                & (buckets.length - 1);
    }

    @SuppressWarnings("unchecked")
    private static <T> @Nullable Node<T>[] newBuckets(int count) {
        return (Node<T>[]) new Node<?>[count];
    }
}
