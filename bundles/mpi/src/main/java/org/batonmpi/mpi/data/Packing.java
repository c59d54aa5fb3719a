package org.batonmpi.mpi.data;

import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** Packs items into a buffer of bytes, in the form in which they travel. Objects follow their length, as an int. */
public final class Packing {
    private Packing() {}

    /** Returns the position after the packed items. */
    public static int pack(@Nullable Object in, long offset, long count, Type type, Object out, int position) {
        Data source = Buffers.source(in, offset, count, type, true);
        long bytes = Buffers.length(source, count, type);
        int start = position;
        if (type.isObject()) {
            checkRoom(out, position, Integer.BYTES + bytes);
            start = pack(new int[] {(int) bytes}, 0, 1, Type.INT, out, position);
        }
        checkRoom(out, start, bytes);
        Data sink = Buffers.open(out, 0, start, bytes, Type.BYTE, true, true);
        transfer(
                source,
                Buffers.position(source, offset, type),
                sink,
                Buffers.position(sink, 0, start, Type.BYTE),
                bytes);
        return (int) (start + bytes);
    }

    /** Returns the position after the unpacked items. */
    public static int unpack(Object in, int position, @Nullable Object out, long offset, long count, Type type) {
        Data sink = Buffers.sink(out, offset, count, type, true);
        long bytes = count * type.size();
        int start = position;
        if (type.isObject()) {
            int[] length = new int[1];
            start = unpack(in, position, length, 0, 1, Type.INT);
            bytes = length[0];
        }
        checkRoom(in, start, bytes);
        Data source = Buffers.open(in, 0, start, bytes, Type.BYTE, false, true);
        transfer(
                source,
                Buffers.position(source, 0, start, Type.BYTE),
                sink,
                Buffers.position(sink, offset, type),
                bytes);
        return (int) (start + bytes);
    }

    /** Returns how many bytes {@link #pack} writes. */
    public static int size(long count, Type type) {
        if (type.isObject()) {
            throw new MPIException(ErrorClass.TYPE, "the packed size of objects is not known before they are packed");
        }
        long bytes = TypeBuilder.scale(count, type.size());
        if (count < 0 || bytes > Integer.MAX_VALUE) {
            throw new MPIException(ErrorClass.COUNT, "cannot pack " + count + " of " + type + " into one array");
        }
        return (int) bytes;
    }

    private static void transfer(Data source, long from, Data sink, long to, long bytes) {
        Buffers.copy(source, from, sink, to, bytes);
        if (sink instanceof StagedData staged) {
            staged.finish(bytes);
        }
    }

    private static void checkRoom(Object packed, int position, long bytes) {
        long capacity = Math.min(Buffers.capacity(packed), Integer.MAX_VALUE);
        if (position < 0 || bytes < 0 || position + bytes > capacity) {
            throw new MPIException(
                    position < 0 ? ErrorClass.ARG : ErrorClass.TRUNCATE,
                    bytes + " packed bytes at position " + position + " do not fit in a buffer of " + capacity);
        }
    }
}
