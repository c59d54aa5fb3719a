package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.batonmpi.spi.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes single words of a buffer, through its array or a byte buffer. A segment's accessors are as fast only
 * once they are fully compiled, and only until the program has used three kinds of segment.
 */
final class Words {
    /** For a buffer that has no such access. */
    static final Words NONE = new Words(null, 0, 0);

    private final @Nullable ByteBuffer bytes;
    private final @Nullable Object array;
    private final long start;

    /** The size of the array's elements, or zero. */
    private final int width;

    private Words(@Nullable Object store, long start, int width) {
        this.bytes = store instanceof ByteBuffer buffer ? buffer : null;
        this.array = store;
        this.start = start;
        this.width = width;
    }

    /** Wraps a direct buffer's own view, which unlike a segment's has no arena to check unless the buffer has one. */
    static Words of(ByteBuffer direct) {
        return new Words(direct.duplicate().clear().order(ByteOrder.nativeOrder()), 0, 0);
    }

    static Words of(MemorySegment segment) {
        Object array = segment.heapBase().orElse(null);
        if (array instanceof double[] || array instanceof long[]) {
            return new Words(array, segment.address(), Long.BYTES);
        }
        if (array instanceof int[] || array instanceof float[]) {
            return new Words(array, segment.address(), Integer.BYTES);
        }
        boolean fits = (segment.isNative() || array instanceof byte[]) && segment.byteSize() < Integer.MAX_VALUE - 8;
        return fits ? new Words(segment.asByteBuffer().order(ByteOrder.nativeOrder()), 0, 0) : NONE;
    }

    /** Tells whether words of this size can be reached at a place, and at multiples of a stride from there. */
    boolean has(int wordBytes, long at, long stride) {
        return bytes != null || (width == wordBytes && (((start + at) | stride) & (wordBytes - 1)) == 0);
    }

    long getLong(long at) {
        if (bytes != null) {
            return bytes.getLong((int) at);
        }
        int index = (int) ((start + at) >> 3);
        return array instanceof double[] doubles
                ? Double.doubleToRawLongBits(doubles[index])
                : ((long[]) Objects.requireNonNull(array))[index];
    }

    void putLong(long at, long value) {
        if (bytes != null) {
            bytes.putLong((int) at, value);
        } else if (array instanceof double[] doubles) {
            doubles[(int) ((start + at) >> 3)] = Double.longBitsToDouble(value);
        } else {
            ((long[]) Objects.requireNonNull(array))[(int) ((start + at) >> 3)] = value;
        }
    }

    int getInt(long at) {
        if (bytes != null) {
            return bytes.getInt((int) at);
        }
        int index = (int) ((start + at) >> 2);
        return array instanceof float[] floats
                ? Float.floatToRawIntBits(floats[index])
                : ((int[]) Objects.requireNonNull(array))[index];
    }

    void putInt(long at, int value) {
        if (bytes != null) {
            bytes.putInt((int) at, value);
        } else if (array instanceof float[] floats) {
            floats[(int) ((start + at) >> 2)] = Float.intBitsToFloat(value);
        } else {
            ((int[]) Objects.requireNonNull(array))[(int) ((start + at) >> 2)] = value;
        }
    }

    /** Copies one word or a few, and returns false if that cannot be done by words. */
    boolean tryCopy(long at, Words to, long toAt, int length) {
        try {
            if (length % Long.BYTES == 0 && has(Long.BYTES, at, 0) && to.has(Long.BYTES, toAt, 0)) {
                to.putLong(toAt, getLong(at));
                for (int done = Long.BYTES; done < length; done += Long.BYTES) {
                    to.putLong(toAt + done, getLong(at + done));
                }
                return true;
            }
            if (length % Integer.BYTES == 0 && has(Integer.BYTES, at, 0) && to.has(Integer.BYTES, toAt, 0)) {
                for (int done = 0; done < length; done += Integer.BYTES) {
                    to.putInt(toAt + done, getInt(at + done));
                }
                return true;
            }
            return false;
        } catch (IllegalStateException | IndexOutOfBoundsException e) {
            throw new DataException(e);
        }
    }

    /** Copies one word or a few into a buffer, and returns false if that cannot be done by words. */
    boolean tryRead(long at, ByteBuffer to, int toAt, int length) {
        if ((length & 7) == 0 && has(Long.BYTES, at, 0)) {
            to.putLong(toAt, getLong(at));
            if (length > Long.BYTES) {
                gather(Long.BYTES, at, Long.BYTES, to, toAt, Long.BYTES, length >> 3);
            }
            return true;
        }
        if (length == Integer.BYTES && has(Integer.BYTES, at, 0)) {
            to.putInt(toAt, getInt(at));
            return true;
        }
        return false;
    }

    /** Does the reverse of {@link #tryRead}. */
    boolean tryWrite(long at, ByteBuffer from, int fromAt, int length) {
        if ((length & 7) == 0 && has(Long.BYTES, at, 0)) {
            putLong(at, from.getLong(fromAt));
            if (length > Long.BYTES) {
                scatter(Long.BYTES, at, Long.BYTES, from, fromAt, Long.BYTES, length >> 3);
            }
            return true;
        }
        if (length == Integer.BYTES && has(Integer.BYTES, at, 0)) {
            putInt(at, from.getInt(fromAt));
            return true;
        }
        return false;
    }

    /** Copies words that lie {@code stride} apart here to places {@code step} apart in the buffer. */
    void gather(int wordBytes, long at, long stride, ByteBuffer to, int toAt, int step, int words) {
        ByteBuffer from = bytes;
        if (wordBytes == Long.BYTES && from != null) {
            for (int i = 0, index = (int) at; i < words; i++, index += (int) stride) {
                to.putLong(toAt + i * step, from.getLong(index));
            }
        } else if (array instanceof double[] doubles) {
            for (int i = 0, index = (int) ((start + at) >> 3); i < words; i++, index += (int) (stride >> 3)) {
                to.putDouble(toAt + i * step, doubles[index]);
            }
        } else if (wordBytes == Long.BYTES) {
            for (int i = 0; i < words; i++) {
                to.putLong(toAt + i * step, getLong(at + i * stride));
            }
        } else {
            for (int i = 0; i < words; i++) {
                to.putInt(toAt + i * step, getInt(at + i * stride));
            }
        }
    }

    /** Does the reverse of {@link #gather}. */
    void scatter(int wordBytes, long at, long stride, ByteBuffer from, int fromAt, int step, int words) {
        ByteBuffer to = bytes;
        if (wordBytes == Long.BYTES && to != null) {
            for (int i = 0, index = (int) at; i < words; i++, index += (int) stride) {
                to.putLong(index, from.getLong(fromAt + i * step));
            }
        } else if (array instanceof double[] doubles) {
            for (int i = 0, index = (int) ((start + at) >> 3); i < words; i++, index += (int) (stride >> 3)) {
                doubles[index] = from.getDouble(fromAt + i * step);
            }
        } else if (wordBytes == Long.BYTES) {
            for (int i = 0; i < words; i++) {
                putLong(at + i * stride, from.getLong(fromAt + i * step));
            }
        } else {
            for (int i = 0; i < words; i++) {
                putInt(at + i * stride, from.getInt(fromAt + i * step));
            }
        }
    }
}
