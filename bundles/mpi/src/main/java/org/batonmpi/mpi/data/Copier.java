package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.batonmpi.spi.Data;

/** Packs or unpacks equally spaced blocks. */
final class Copier extends Mover {
    static final Copier PACK = new Copier(true);
    static final Copier UNPACK = new Copier(false);

    private final boolean packs;

    private Copier(boolean packs) {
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
        MemorySegment segment = memory.segment();
        if (segment == null) {
            for (long i = 0; i < blocks; i++) {
                if (packs) {
                    memory.copyTo(at + i * stride, packed, packedAt + i * packedStride, blockBytes);
                } else {
                    memory.copyFrom(at + i * stride, packed, packedAt + i * packedStride, blockBytes);
                }
            }
        } else if (packs) {
            copy(segment, at, stride, packed, packedAt, packedStride, blockBytes, blocks);
        } else {
            copy(packed, packedAt, packedStride, segment, at, stride, blockBytes, blocks);
        }
    }

    private static void copy(
            MemorySegment from, long at, long step, MemorySegment to, long toAt, long toStep, long bytes, long blocks) {
        if (bytes == Long.BYTES) {
            for (long i = 0; i < blocks; i++, at += step, toAt += toStep) {
                to.set(ValueLayout.JAVA_LONG_UNALIGNED, toAt, from.get(ValueLayout.JAVA_LONG_UNALIGNED, at));
            }
        } else if (bytes == Integer.BYTES) {
            for (long i = 0; i < blocks; i++, at += step, toAt += toStep) {
                to.set(ValueLayout.JAVA_INT_UNALIGNED, toAt, from.get(ValueLayout.JAVA_INT_UNALIGNED, at));
            }
        } else {
            for (long i = 0; i < blocks; i++, at += step, toAt += toStep) {
                MemorySegment.copy(from, at, to, toAt, bytes);
            }
        }
    }
}
