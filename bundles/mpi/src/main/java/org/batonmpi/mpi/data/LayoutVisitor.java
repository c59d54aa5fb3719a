package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;

/** What is done with the pieces of memory that a {@link Layout} visits. */
abstract class LayoutVisitor {
    /** Tells whether the pieces must come in packed order. */
    boolean isOrdered() {
        return false;
    }

    /** Handles {@code blocks} blocks, which lie {@code stride} apart in memory and {@code packedStride} when packed. */
    abstract void move(
            Data memory,
            long at,
            long stride,
            MemorySegment packed,
            long packedAt,
            long packedStride,
            long blockBytes,
            long blocks);
}
