package org.batonmpi.mpi.io;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;

/** One rank's pieces of a stripe of the file that is held in memory, seen as the packed bytes that travel. */
final class StripePieces extends Data {
    private final MemorySegment stripe;

    /** For each piece, where it starts in the stripe and how long it is. They ascend. */
    private final int[] list;

    private final int[] positions;

    StripePieces(MemorySegment stripe, int[] list) {
        this.stripe = stripe;
        this.list = list;
        this.positions = new int[list.length / 2 + 1];
        for (int i = 1; i < positions.length; i++) {
            positions[i] = positions[i - 1] + list[2 * i - 1];
        }
    }

    private static final class PieceLister implements Type.RunSink {
        private final long base;
        private int[] list = new int[64];
        private int size;

        PieceLister(long base) {
            this.base = base;
        }

        @Override
        public void run(long offset, long bytes) {
            if (size == list.length) {
                list = Arrays.copyOf(list, 2 * size);
            }
            list[size++] = (int) (offset - base);
            list[size++] = (int) bytes;
        }
    }

    /** Lists a range of a view that lies within the stripe that starts at offset {@code base}. */
    static int[] list(View view, long position, long bytes, long base) {
        PieceLister lister = new PieceLister(base);
        view.runs(position, bytes, lister);
        return Arrays.copyOf(lister.list, lister.size);
    }

    int bytes() {
        return positions[positions.length - 1];
    }

    /** Returns where the first piece starts. There must be one. */
    int start() {
        return list[0];
    }

    /** Returns where the last piece ends. There must be one. */
    int end() {
        return list[list.length - 2] + list[list.length - 1];
    }

    void mark(BitSet covered) {
        for (int i = 0; i < list.length; i += 2) {
            covered.set(list[i], list[i] + list[i + 1]);
        }
    }

    @Override
    protected void gather(long position, MemorySegment target, long targetOffset, long length) {
        move(position, target, targetOffset, length, true);
    }

    @Override
    protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
        move(position, source, sourceOffset, length, false);
    }

    private void move(long position, MemorySegment packed, long at, long length, boolean packs) {
        int found = Arrays.binarySearch(positions, (int) position);
        long done = 0;
        for (int i = found >= 0 ? found : -found - 2; done < length; i++) {
            long within = position + done - positions[i];
            long bytes = Math.min(length - done, list[2 * i + 1] - within);
            if (packs) {
                MemorySegment.copy(stripe, list[2 * i] + within, packed, at + done, bytes);
            } else {
                MemorySegment.copy(packed, at + done, stripe, list[2 * i] + within, bytes);
            }
            done += bytes;
        }
    }
}
