package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/**
 * Data whose single words can be read and written, through its array or a byte buffer. A segment's accessors are as fast
 * only once they are fully compiled, and only until the program has used three kinds of segment.
 */
abstract sealed class WordData extends Data permits ProgramBuffer {
    /** Beyond this size, a segment's bulk copy is quicker than {@link #tryCopy}. */
    static final int FEW_BYTES = 24;

    /** A view of all of it in native order, unless it has {@link #array} instead, or neither. */
    final @Nullable ByteBuffer view;

    final @Nullable Object array;

    /** Where it starts in the array, in bytes. */
    final long start;

    /** The size of the array's elements, or zero. */
    private final byte width;

    /** Whether the program can free it. */
    final boolean closeable;

    /** Takes a direct buffer's own view if there is one, which unlike a segment's may have no arena to check. */
    WordData(
            MemorySegment segment,
            @Nullable ByteBuffer direct,
            boolean stable,
            @Nullable SharedRegion region,
            boolean closeable) {
        super(segment, stable, region);
        Object base = segment.isNative() ? null : segment.heapBase().orElse(null);
        boolean wide = base instanceof double[] || base instanceof long[];
        boolean narrow = base instanceof int[] || base instanceof float[];
        boolean viewable = (segment.isNative() || base instanceof byte[]) && segment.byteSize() < Integer.MAX_VALUE - 8;
        this.view = viewable ? (direct != null ? direct : segment.asByteBuffer()).order(ByteOrder.nativeOrder()) : null;
        this.array = wide || narrow ? base : null;
        this.start = array != null ? segment.address() : 0;
        this.width = (byte) (wide ? Long.BYTES : narrow ? Integer.BYTES : 0);
        this.closeable = closeable;
    }

    /** Takes a whole array, whose words are reached through it if its elements have 4 or 8 bytes. */
    WordData(MemorySegment segment, Object array, int elementBytes) {
        super(segment, false, null);
        this.view = null;
        this.array = elementBytes >= Integer.BYTES ? array : null;
        this.start = 0;
        this.width = (byte) (elementBytes >= Integer.BYTES ? elementBytes : 0);
        this.closeable = false;
    }

    /** Makes data that has no segment and no words. */
    WordData() {
        this.view = null;
        this.array = null;
        this.start = 0;
        this.width = 0;
        this.closeable = false;
    }

    final boolean hasWords() {
        return view != null || array != null;
    }

    /** Tells whether words of this size can be reached at a place, and at multiples of a stride from there. */
    final boolean has(int wordBytes, long at, long stride) {
        return view != null || (width == wordBytes && (((start + at) | stride) & (wordBytes - 1)) == 0);
    }

    final long getLong(long at) {
        if (view != null) {
            return view.getLong((int) at);
        }
        int index = (int) ((start + at) >> 3);
        return array instanceof double[] doubles
                ? Double.doubleToRawLongBits(doubles[index])
                : ((long[]) Objects.requireNonNull(array))[index];
    }

    final void putLong(long at, long value) {
        if (view != null) {
            view.putLong((int) at, value);
        } else if (array instanceof double[] doubles) {
            doubles[(int) ((start + at) >> 3)] = Double.longBitsToDouble(value);
        } else {
            ((long[]) Objects.requireNonNull(array))[(int) ((start + at) >> 3)] = value;
        }
    }

    final int getInt(long at) {
        if (view != null) {
            return view.getInt((int) at);
        }
        int index = (int) ((start + at) >> 2);
        return array instanceof float[] floats
                ? Float.floatToRawIntBits(floats[index])
                : ((int[]) Objects.requireNonNull(array))[index];
    }

    final void putInt(long at, int value) {
        if (view != null) {
            view.putInt((int) at, value);
        } else if (array instanceof float[] floats) {
            floats[(int) ((start + at) >> 2)] = Float.intBitsToFloat(value);
        } else {
            ((int[]) Objects.requireNonNull(array))[(int) ((start + at) >> 2)] = value;
        }
    }

    /** Copies one word or a few, and returns false if that cannot be done by words. */
    @DontInline
    final boolean tryCopy(long at, WordData to, long toAt, int length) {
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

    @Override
    @DontInline
    public final boolean tryCopyTo(long position, ByteBuffer target, int index, int length) {
        int word = wordFor(position, length);
        if (word == Long.BYTES) {
            target.putLong(index, getLong(position));
            for (int done = Long.BYTES; done < length; done += Long.BYTES) {
                target.putLong(index + done, getLong(position + done));
            }
        } else if (word == Integer.BYTES) {
            target.putInt(index, getInt(position));
        }
        return word != 0;
    }

    @Override
    @DontInline
    public final boolean tryCopyFrom(long position, ByteBuffer source, int index, int length) {
        int word = wordFor(position, length);
        if (word == Long.BYTES) {
            putLong(position, source.getLong(index));
            for (int done = Long.BYTES; done < length; done += Long.BYTES) {
                putLong(position + done, source.getLong(index + done));
            }
        } else if (word == Integer.BYTES) {
            putInt(position, source.getInt(index));
        }
        return word != 0;
    }

    /** Returns the size of the words that make up a few longs or one int, or zero to leave them to the segment. */
    private int wordFor(long at, int length) {
        int word = (length & (Long.BYTES - 1)) == 0 ? Long.BYTES : Integer.BYTES;
        return !closeable && (word == Long.BYTES || length == word) && has(word, at, 0) ? word : 0;
    }
}
