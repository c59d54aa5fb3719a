package org.batonmpi.mpi.io;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;

/** A buffer's packed bytes in the external32 representation. For Java's types, only the byte order differs. */
final class BigEndian extends Data {
    private static final int RELAY_BYTES = 8 << 10;

    private final Data original;
    private final long origin;
    private final MemorySegment relay;

    /** One item as stretches of elements of one width: where each ends, and the width. */
    private long[] ends = new long[2];

    private int[] widths = new int[2];
    private int stretches;

    /** Presents so many bytes of items, which start at {@code origin} of the original, from position zero. */
    BigEndian(Data original, long origin, long bytes, Type type) {
        this.original = original;
        this.origin = origin;
        this.relay = Buffers.allocate(Math.min(bytes, RELAY_BYTES));
        type.forEachElement((kind, count) -> append(kind.bytes(), count));
        if (stretches == 1) {
            ends[0] = Long.MAX_VALUE;
        }
    }

    private void append(int width, long count) {
        long start = stretches == 0 ? 0 : ends[stretches - 1];
        if (stretches == 0 || widths[stretches - 1] != width) {
            if (stretches == ends.length) {
                ends = Arrays.copyOf(ends, 2 * stretches);
                widths = Arrays.copyOf(widths, 2 * stretches);
            }
            widths[stretches++] = width;
        }
        ends[stretches - 1] = start + width * count;
    }

    @Override
    protected void gather(long position, MemorySegment target, long targetOffset, long length) {
        move(position, target, targetOffset, length, true);
    }

    @Override
    protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
        move(position, source, sourceOffset, length, false);
    }

    private void move(long position, MemorySegment external, long at, long length, boolean packs) {
        long done = 0;
        while (done < length) {
            long inItem = (position + done) % ends[stretches - 1];
            int found = Arrays.binarySearch(ends, 0, stretches, inItem);
            int i = found >= 0 ? found + 1 : -found - 1;
            int width = widths[i];
            long inElement = (inItem - (i == 0 ? 0 : ends[i - 1])) % width;
            long bytes = Math.min(Math.min(length - done, ends[i] - inItem), RELAY_BYTES) / width * width;
            long place = origin + position + done;
            if (inElement != 0 || bytes == 0) {
                // The range cuts this element, so its bytes go to their mirrored places one by one.
                place += width - 1 - 2 * inElement;
                width = 1;
                bytes = 1;
            }
            if (packs) {
                original.copyTo(place, relay, 0, bytes);
                reverse(relay, 0, external, at + done, bytes, width);
            } else {
                reverse(external, at + done, relay, 0, bytes, width);
                original.copyFrom(place, relay, 0, bytes);
            }
            done += bytes;
        }
    }

    private static void reverse(MemorySegment from, long at, MemorySegment to, long toAt, long bytes, int width) {
        ValueLayout element = switch (width) {
            case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
            case Long.BYTES -> ValueLayout.JAVA_LONG_UNALIGNED;
            default -> ValueLayout.JAVA_BYTE;
        };
        MemorySegment.copy(from, element, at, to, element.withOrder(ByteOrder.BIG_ENDIAN), toAt, bytes / width);
    }
}
