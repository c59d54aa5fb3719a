package org.batonmpi.mpi.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.batonmpi.jit.DontInline;

/**
 * Copies words that lie {@code stride} apart in a buffer to places {@code step} apart in an array of bytes, and back.
 * Each loop is a method of its own, so that its variables stay in registers and many cache misses overlap. A constant
 * step, which a column of a matrix has, lets the compiler unroll it.
 */
final class StridedCopies {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());

    private StridedCopies() {}

    static void gather(WordData from, int wordBytes, long at, long stride, byte[] to, int toAt, int step, int count) {
        int end = toAt + count * step;
        if (wordBytes == Integer.BYTES) {
            gatherInts(from, at, stride, to, toAt, step, end);
        } else if (step == Long.BYTES && from.view != null) {
            gatherDensely(from.view, (int) at, (int) stride, to, toAt, end);
        } else if (step == Long.BYTES && from.array instanceof double[] doubles) {
            gatherDensely(doubles, (int) ((from.start + at) >> 3), (int) (stride >> 3), to, toAt, end);
        } else {
            gatherLongs(from, at, stride, to, toAt, step, end);
        }
    }

    static void scatter(
            WordData to, int wordBytes, long at, long stride, byte[] from, int fromAt, int step, int count) {
        int end = fromAt + count * step;
        if (wordBytes == Integer.BYTES) {
            scatterInts(to, at, stride, from, fromAt, step, end);
        } else if (step == Long.BYTES && to.view != null) {
            scatterDensely(to.view, (int) at, (int) stride, from, fromAt, end);
        } else if (step == Long.BYTES && to.array instanceof double[] doubles) {
            scatterDensely(doubles, (int) ((to.start + at) >> 3), (int) (stride >> 3), from, fromAt, end);
        } else {
            scatterLongs(to, at, stride, from, fromAt, step, end);
        }
    }

    @DontInline
    private static void gatherDensely(ByteBuffer from, int at, int stride, byte[] to, int first, int end) {
        for (int i = first, place = at; i < end; i += Long.BYTES, place += stride) {
            LONG.set(to, i, from.getLong(place));
        }
    }

    @DontInline
    private static void gatherDensely(double[] from, int at, int stride, byte[] to, int first, int end) {
        for (int i = first, place = at; i < end; i += Long.BYTES, place += stride) {
            LONG.set(to, i, Double.doubleToRawLongBits(from[place]));
        }
    }

    @DontInline
    private static void gatherLongs(WordData from, long at, long stride, byte[] to, int first, int step, int end) {
        long place = at;
        for (int i = first; i < end; i += step, place += stride) {
            LONG.set(to, i, from.getLong(place));
        }
    }

    @DontInline
    private static void gatherInts(WordData from, long at, long stride, byte[] to, int first, int step, int end) {
        long place = at;
        for (int i = first; i < end; i += step, place += stride) {
            INT.set(to, i, from.getInt(place));
        }
    }

    @DontInline
    private static void scatterDensely(ByteBuffer to, int at, int stride, byte[] from, int first, int end) {
        for (int i = first, place = at; i < end; i += Long.BYTES, place += stride) {
            to.putLong(place, (long) LONG.get(from, i));
        }
    }

    @DontInline
    private static void scatterDensely(double[] to, int at, int stride, byte[] from, int first, int end) {
        for (int i = first, place = at; i < end; i += Long.BYTES, place += stride) {
            to[place] = Double.longBitsToDouble((long) LONG.get(from, i));
        }
    }

    @DontInline
    private static void scatterLongs(WordData to, long at, long stride, byte[] from, int first, int step, int end) {
        long place = at;
        for (int i = first; i < end; i += step, place += stride) {
            to.putLong(place, (long) LONG.get(from, i));
        }
    }

    @DontInline
    private static void scatterInts(WordData to, long at, long stride, byte[] from, int first, int step, int end) {
        long place = at;
        for (int i = first; i < end; i += step, place += stride) {
            to.putInt(place, (int) INT.get(from, i));
        }
    }
}
