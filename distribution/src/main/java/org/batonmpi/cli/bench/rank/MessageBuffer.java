package org.batonmpi.cli.bench.rank;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import mpi.Datatype;
import mpi.MPI;

/**
 * One message's memory.
 *
 * @param buffer what MPI is given
 * @param memory the array or direct buffer behind it, which a {@link Toucher} uses
 * @param view through which the benchmark fills and checks it
 */
record MessageBuffer(Object buffer, Object memory, MemorySegment view, int count, Datatype type) {
    /** Makes a block of doubles, or of bytes if the size is no multiple of 8. */
    static MessageBuffer of(BufferKind kind, long bytes) {
        return many(kind, bytes, 1)[0];
    }

    /** Makes blocks of one size; native ones lie back to back. */
    static MessageBuffer[] many(BufferKind kind, long blockBytes, int number) {
        int bytes = Math.toIntExact(blockBytes);
        boolean doubles = bytes % Double.BYTES == 0;
        int count = doubles ? bytes / Double.BYTES : bytes;
        Datatype type = doubles ? MPI.DOUBLE : MPI.BYTE;
        int total = Math.multiplyExact(bytes, number);
        ByteBuffer whole = switch (kind) {
            case DIRECT -> MPI.newByteBuffer(total);
            case PLAIN, SEGMENT -> ByteBuffer.allocateDirect(total);
            case HEAP, ARRAY, MPIJAVA -> ByteBuffer.allocate(0);
        };
        MessageBuffer[] blocks = new MessageBuffer[number];
        for (int i = 0; i < number; i++) {
            if (whole.isDirect()) {
                ByteBuffer part = number == 1 ? whole : whole.slice(i * bytes, bytes);
                MemorySegment view = MemorySegment.ofBuffer(part);
                blocks[i] = new MessageBuffer(kind == BufferKind.SEGMENT ? view : part, part, view, count, type);
            } else if (doubles) {
                double[] array = new double[count];
                Object buffer = kind == BufferKind.HEAP ? DoubleBuffer.wrap(array) : array;
                blocks[i] = new MessageBuffer(buffer, array, MemorySegment.ofArray(array), count, type);
            } else {
                byte[] array = new byte[count];
                Object buffer = kind == BufferKind.HEAP ? ByteBuffer.wrap(array) : array;
                blocks[i] = new MessageBuffer(buffer, array, MemorySegment.ofArray(array), count, type);
            }
        }
        return blocks;
    }

    /** Returns the same memory, to be sent as other items. */
    MessageBuffer as(int items, Datatype itemType) {
        return new MessageBuffer(buffer, memory, view, items, itemType);
    }

    long elements() {
        return holdsBytes() ? view.byteSize() : view.byteSize() / Double.BYTES;
    }

    double get(long element) {
        return holdsBytes()
                ? view.get(ValueLayout.JAVA_BYTE, element)
                : view.getAtIndex(ValueLayout.JAVA_DOUBLE, element);
    }

    /** Writes what a rank sends, starting from the pattern's element {@code first}. */
    void fill(int sender, long first) {
        for (long i = 0, end = elements(); i < end; i++) {
            int value = Kernel.pattern(sender, first + i);
            if (holdsBytes()) {
                view.set(ValueLayout.JAVA_BYTE, i, (byte) value);
            } else {
                view.setAtIndex(ValueLayout.JAVA_DOUBLE, i, value);
            }
        }
    }

    private boolean holdsBytes() {
        return type == MPI.BYTE;
    }
}
