package org.batonmpi.core.engine;

import org.batonmpi.spi.SharedRegion;

/** A peer's {@link SharedRegion}, as it comes in a packet. Mutable, so that a transfer allocates nothing. */
final class RemoteBuffer {
    long owner;
    long key;
    long offset;

    void read(Words words, int first) {
        owner = words.get(first);
        key = words.get(first + 1);
        offset = words.get(first + 2);
    }
}
