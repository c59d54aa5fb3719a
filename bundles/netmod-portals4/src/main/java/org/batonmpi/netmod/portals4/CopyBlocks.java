package org.batonmpi.netmod.portals4;

import org.batonmpi.spi.Store;

/**
 * A connection's pool of copy blocks, which hold packets until the target has them. A packet takes consecutive blocks,
 * and they come back in the order in which they were taken. No connection can starve another of them.
 */
final class CopyBlocks {
    static final int POOL_BYTES = 256 << 10;
    static final long NONE = -1;

    private static final int BLOCK_BYTES = 64;

    final Store data = new Store(POOL_BYTES);

    private long freedPosition;
    private long takenPosition;

    /** Returns the position at which there is room for that many bytes, or {@link #NONE}. It takes nothing yet. */
    long find(int length) {
        long left = POOL_BYTES - offsetOf(takenPosition);
        long position = length <= left ? takenPosition : takenPosition + left;
        return position + length - freedPosition <= POOL_BYTES ? position : NONE;
    }

    /** Takes the blocks that {@link #find} offered, and returns the position that {@link #freeUpTo} frees them by. */
    long take(long position, int length) {
        takenPosition = position + ((length + BLOCK_BYTES - 1) & -BLOCK_BYTES);
        return takenPosition;
    }

    void freeUpTo(long position) {
        freedPosition = position;
    }

    static long offsetOf(long position) {
        return position & (POOL_BYTES - 1);
    }
}
