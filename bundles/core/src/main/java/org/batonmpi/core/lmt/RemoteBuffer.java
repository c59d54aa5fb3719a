package org.batonmpi.core.lmt;

import java.lang.foreign.MemorySegment;
import org.batonmpi.core.memory.PeerMappings;
import org.batonmpi.core.wire.Words;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/** A peer's {@link SharedRegion}, as it comes in a packet. Mutable, so that a transfer allocates nothing. */
final class RemoteBuffer {
    private long owner;
    private long key;
    private long offset;

    void read(Words words, int first) {
        owner = words.get(first);
        key = words.get(first + 1);
        offset = words.get(first + 2);
    }

    /** Returns the whole file that it lies in, or null if that cannot be mapped. */
    @Nullable
    MemorySegment fileIn(PeerMappings mappings) {
        return mappings.find(owner, key);
    }

    /** Returns its place in that file. */
    long offset() {
        return offset;
    }
}
