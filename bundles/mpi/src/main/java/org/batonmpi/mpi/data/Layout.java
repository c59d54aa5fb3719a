package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;

/**
 * Where a datatype's bytes lie, compiled into nested loops. Neighbouring runs and loops are merged, and a walk can
 * start at any packed position, so a message streams in pieces with no state kept between them. Immutable.
 */
abstract sealed class Layout {
    static final Layout EMPTY = new Run(0, 0);

    /** Where it starts, from its parent's origin. */
    final long offset;

    /** Its packed size. */
    final long bytes;

    /** The size of its shortest run. */
    final long shortest;

    private Layout(long offset, long bytes, long shortest) {
        this.shortest = shortest;
        this.offset = offset;
        this.bytes = bytes;
    }

    static Layout run(long bytes) {
        return new Run(0, bytes);
    }

    static Layout repeat(long count, long stride, Layout body) {
        if (count == 0 || body.bytes == 0) {
            return EMPTY;
        }
        if (count == 1) {
            return body;
        }
        if (body instanceof Run && stride == body.bytes) {
            return new Run(body.offset, count * body.bytes);
        }
        if (body instanceof Loop inner && stride == inner.bytes / inner.body.bytes * inner.stride) {
            return new Loop(inner.offset, count * inner.bytes, inner.stride, inner.body);
        }
        return new Loop(0, count * body.bytes, stride, body);
    }

    /** Returns the layout of an array that has no end. */
    static Layout tile(long stride, Layout body) {
        return body.bytes == 0 ? EMPTY : repeat(Math.max(2, Long.MAX_VALUE / 2 / body.bytes), stride, body);
    }

    static Layout concat(List<Layout> parts) {
        List<Layout> merged = new ArrayList<>();
        for (Layout part : parts) {
            if (part instanceof Run
                    && !merged.isEmpty()
                    && merged.getLast() instanceof Run last
                    && last.offset + last.bytes == part.offset) {
                merged.set(merged.size() - 1, new Run(last.offset, last.bytes + part.bytes));
            } else if (part.bytes > 0) {
                merged.add(part);
            }
        }
        if (merged.size() < 2) {
            return merged.isEmpty() ? EMPTY : merged.getFirst();
        }
        long[] starts = new long[merged.size() + 1];
        boolean flat = true;
        for (int i = 0; i < merged.size(); i++) {
            starts[i + 1] = starts[i] + merged.get(i).bytes;
            flat &= merged.get(i) instanceof Run;
        }
        return new Sequence(0, merged.toArray(new Layout[0]), starts, flat);
    }

    final boolean isRun() {
        return this instanceof Run;
    }

    /** Returns how far apart its words lie if it is a column of single words of 8 bytes, in rising order; else zero. */
    final long columnStride() {
        return this instanceof Loop loop && loop.body instanceof Run && loop.body.bytes == Long.BYTES
                ? Math.max(0, loop.stride)
                : 0;
    }

    abstract Layout shift(long by);

    /** Visits {@code length} packed bytes, from {@code skip} on. */
    abstract void walk(
            LayoutVisitor visitor, Data memory, long origin, long skip, long length, MemorySegment packed, long at);

    private static final class Run extends Layout {
        Run(long offset, long bytes) {
            super(offset, bytes, bytes);
        }

        @Override
        Layout shift(long by) {
            return new Run(offset + by, bytes);
        }

        @Override
        void walk(
                LayoutVisitor visitor,
                Data memory,
                long origin,
                long skip,
                long length,
                MemorySegment packed,
                long at) {
            visitor.move(memory, origin + offset + skip, 0, packed, at, 0, length, 1);
        }
    }

    private static final class Loop extends Layout {
        /** How much is copied field by field before moving on, so that it stays in the first-level cache. */
        private static final int BATCH_BYTES = 8 << 10;

        final long stride;
        final Layout body;

        Loop(long offset, long bytes, long stride, Layout body) {
            super(offset, bytes, body.shortest);
            this.stride = stride;
            this.body = body;
        }

        @Override
        Layout shift(long by) {
            return new Loop(offset + by, bytes, stride, body);
        }

        @Override
        @DontInline
        void walk(
                LayoutVisitor visitor,
                Data memory,
                long origin,
                long skip,
                long length,
                MemorySegment packed,
                long at) {
            long each = body.bytes;
            long index = skip / each;
            long within = skip - index * each;
            long start = origin + offset + index * stride;
            for (long left = length; left > 0; within = 0) {
                long turns = 1;
                long moved = Math.min(left, each - within);
                if (moved == each && body instanceof Run) {
                    turns = left / each;
                    moved = turns * each;
                    visitor.move(memory, start + body.offset, stride, packed, at, each, each, turns);
                } else if (moved == each && body instanceof Sequence fields && fields.flat && !visitor.isOrdered()) {
                    turns = Math.max(1, Math.min(left, BATCH_BYTES) / each);
                    moved = turns * each;
                    for (int i = 0; i < fields.parts.length; i++) {
                        Layout field = fields.parts[i];
                        long first = start + fields.offset + field.offset;
                        visitor.move(memory, first, stride, packed, at + fields.starts[i], each, field.bytes, turns);
                    }
                } else {
                    body.walk(visitor, memory, start, within, moved, packed, at);
                }
                start += turns * stride;
                at += moved;
                left -= moved;
            }
        }
    }

    private static final class Sequence extends Layout {
        final Layout[] parts;
        final long[] starts;
        final boolean flat;

        Sequence(long offset, Layout[] parts, long[] starts, boolean flat) {
            long least = Long.MAX_VALUE;
            for (Layout part : parts) {
                least = Math.min(least, part.shortest);
            }
            super(offset, starts[parts.length], least);
            this.parts = parts;
            this.starts = starts;
            this.flat = flat;
        }

        @Override
        Layout shift(long by) {
            return new Sequence(offset + by, parts, starts, flat);
        }

        @Override
        void walk(
                LayoutVisitor visitor,
                Data memory,
                long origin,
                long skip,
                long length,
                MemorySegment packed,
                long at) {
            int found = skip == 0 ? 0 : Arrays.binarySearch(starts, skip);
            long done = 0;
            for (int i = found >= 0 ? found : -found - 2; done < length; i++) {
                long moved = Math.min(length - done, starts[i + 1] - skip - done);
                parts[i].walk(visitor, memory, origin + offset, skip + done - starts[i], moved, packed, at + done);
                done += moved;
            }
        }
    }
}
