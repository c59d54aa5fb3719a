package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;

/** Packs or unpacks equally spaced blocks, each with one bulk copy. */
final class BlockCopier extends LayoutVisitor {
    static final BlockCopier PACK = new BlockCopier(true);
    static final BlockCopier UNPACK = new BlockCopier(false);

    private final boolean packs;

    private BlockCopier(boolean packs) {
        this.packs = packs;
    }

    @Override
    void move(
            Data memory,
            long at,
            long stride,
            MemorySegment packed,
            long packedAt,
            long packedStride,
            long blockBytes,
            long blocks) {
        for (long i = 0; i < blocks; i++) {
            if (packs) {
                memory.copyTo(at + i * stride, packed, packedAt + i * packedStride, blockBytes);
            } else {
                memory.copyFrom(at + i * stride, packed, packedAt + i * packedStride, blockBytes);
            }
        }
    }
}
