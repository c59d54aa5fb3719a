package org.batonmpi.mpi.message;

/**
 * Hides the number of objects in the length of their message, which is all that a probe learns. The message is padded
 * until the low five bits of its length are the bit length of the number, and the next are the number's other bits.
 * That costs less than 32 bytes an object.
 */
public final class ObjectCount {
    private static final int WIDTH_BITS = 5;

    private ObjectCount() {}

    /** Returns the least length from {@code bytes} up that stands for so many objects. */
    static long pad(long bytes, long objects) {
        if (objects == 0) {
            return 0;
        }
        int width = Long.SIZE - Long.numberOfLeadingZeros(objects);
        long code = (objects - Long.highestOneBit(objects)) << WIDTH_BITS | width;
        return bytes + Math.floorMod(code - bytes, 1L << (WIDTH_BITS + width - 1));
    }

    /** Returns how many objects a message of this length holds. */
    public static long of(long length) {
        int width = (int) length & ((1 << WIDTH_BITS) - 1);
        long top = (1L << width) >> 1;
        return width == 0 ? 0 : top | (length >> WIDTH_BITS & (top - 1));
    }
}
