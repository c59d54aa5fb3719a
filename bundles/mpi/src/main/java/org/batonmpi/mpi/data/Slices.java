package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what {@code MPI.slice} cut each buffer from, so that a datatype with negative displacements can reach back
 * into the original, and no further. Programs slice for every message, so it starts only when such a type is committed.
 */
public final class Slices {
    private static final Map<Key, Cut> CUTS = new ConcurrentHashMap<>();
    private static final ReferenceQueue<Buffer> COLLECTED = new ReferenceQueue<>();
    private static volatile boolean needed;

    private record Cut(Buffer original, long bytes) {}

    private Slices() {}

    public static void onCommit(Type type) {
        if (reachesBack(type)) {
            needed = true;
        }
    }

    static boolean reachesBack(Type type) {
        return (type.trueLb() | type.extent()) < 0;
    }

    /** Returns the slice, which was cut at the original's position. */
    public static <B extends Buffer> B remember(B original, B slice) {
        if (needed) {
            for (Object gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
                CUTS.remove(gone);
            }
            CUTS.put(
                    new Key(slice, COLLECTED),
                    new Cut(original, (long) original.position() * Buffers.elementBytes(original)));
        }
        return slice;
    }

    /** Opens a slice through its original. Returns null for any other buffer. */
    static @Nullable Data open(Object buffer, long origin, long count, Type type, boolean writes) {
        Cut cut = buffer instanceof Buffer slice ? CUTS.get(new Key(slice, null)) : null;
        if (cut == null) {
            return null;
        }
        long shift = cut.bytes() + origin;
        Data whole = Buffers.open(cut.original(), 0, shift, count, type, writes, false);
        long start = Buffers.position(whole, 0, shift, type);
        return new Data() {
            @Override
            protected void gather(long position, MemorySegment target, long targetOffset, long length) {
                whole.copyTo(start + position, target, targetOffset, length);
            }

            @Override
            protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
                whole.copyFrom(start + position, source, sourceOffset, length);
            }
        };
    }

    /** Buffers compare by content, so this compares them by identity. */
    private static final class Key extends WeakReference<Buffer> {
        private final int hash;

        Key(Buffer slice, @Nullable ReferenceQueue<Buffer> queue) {
            super(slice, queue);
            hash = System.identityHashCode(slice);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this || (other instanceof Key key && get() != null && get() == key.get());
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
