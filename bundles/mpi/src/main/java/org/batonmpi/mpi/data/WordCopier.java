package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * Packs or unpacks a type that has short blocks. They go word by word through a small buffer that stays in the
 * first-level cache, and between that and the transport in bulk.
 */
final class WordCopier extends LayoutVisitor {
    /** The longest block that is copied by words. */
    static final int MAX_BLOCK_BYTES = 64;

    private static final int BYTES = 4 << 10;
    private static final AtomicReferenceArray<@Nullable WordCopier> IDLE = new AtomicReferenceArray<>(16);

    private final byte[] buffer = new byte[BYTES];
    private final MemorySegment segment = MemorySegment.ofArray(buffer);
    private final Data staging = Data.of(segment);
    private boolean packs;

    @DontInline
    static void copy(
            NoncontiguousData typed, boolean packs, long position, MemorySegment packed, long packedAt, long length) {
        int slot = (int) Thread.currentThread().threadId() & (IDLE.length() - 1);
        WordCopier copier = IDLE.getAndSet(slot, null);
        if (copier == null) {
            copier = new WordCopier();
        }
        copier.packs = packs;
        for (long done = 0; done < length; done += BYTES) {
            long piece = Math.min(BYTES, length - done);
            if (!packs) {
                copier.staging.copyFrom(0, packed, packedAt + done, piece);
            }
            typed.type.tiled.walk(copier, typed.memory, typed.origin, position + done, piece, copier.segment, 0);
            if (packs) {
                copier.staging.copyTo(0, packed, packedAt + done, piece);
            }
        }
        IDLE.setRelease(slot, copier);
    }

    @Override
    @DontInline
    void move(
            Data memory,
            long at,
            long stride,
            MemorySegment packed,
            long packedAt,
            long packedStride,
            long blockBytes,
            long blocks) {
        WordData words = (WordData) memory;
        int wordBytes = blockBytes % Long.BYTES == 0 && words.has(Long.BYTES, at, stride) ? Long.BYTES : Integer.BYTES;
        if (blockBytes > MAX_BLOCK_BYTES || blockBytes % Integer.BYTES != 0 || !words.has(wordBytes, at, stride)) {
            (packs ? BlockCopier.PACK : BlockCopier.UNPACK)
                    .move(memory, at, stride, packed, packedAt, packedStride, blockBytes, blocks);
            return;
        }
        int step = (int) Math.max(packedStride, blockBytes); // A single block has no stride.
        for (int column = 0; column < blockBytes; column += wordBytes) {
            if (packs) {
                StridedCopies.gather(
                        words, wordBytes, at + column, stride, buffer, (int) packedAt + column, step, (int) blocks);
            } else {
                StridedCopies.scatter(
                        words, wordBytes, at + column, stride, buffer, (int) packedAt + column, step, (int) blocks);
            }
        }
    }
}
