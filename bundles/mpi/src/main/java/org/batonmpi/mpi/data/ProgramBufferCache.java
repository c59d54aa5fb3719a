package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the {@link ProgramBuffer} of the buffers in use, so that a call allocates nothing. Entries are weak, so no buffer
 * is kept alive. Threads race freely: an entry is immutable where it matters, and a lost one is made again.
 *
 * <p>Many programs make a new array or slice for each message. Entering one costs several times as much as wrapping it, so
 * after a miss the next small messages enter nothing. A program that keeps its buffers soon has no more misses. A new slice is
 * mostly cut where an earlier one was, so a {@link Buffer} is also entered by its place in memory.
 */
final class ProgramBufferCache {
    private static final int SLOTS = 1 << 14;
    private static final int WAYS = 8;
    private static final @Nullable WeakEntry[] ENTRIES = new WeakEntry[SLOTS];

    /** The hash of each slot's buffer, or zero, so that a search reads one cache line and not every entry. */
    private static final int[] HASHES = new int[SLOTS];

    /** An odd number of calls between two looks, so that a loop's buffers all get their turn. */
    private static final int PASSES_AFTER_MISS = 251;

    private static final int MAX_PASSED_BYTES = 4 << 10;

    /** Small messages are told apart by their size, so that new arrays for sums do not hinder a halo's lasting ones. */
    private static final int SIZE_CLASSES = 64;

    private static final int UNPASSED = -1;

    private static int evictions;

    /** How many more small messages of each class are wrapped and not entered. */
    private static final int[] PASSES = new int[SIZE_CLASSES];

    private static final class WeakEntry extends WeakReference<ProgramBuffer> {
        WeakEntry(ProgramBuffer memory) {
            super(memory);
        }
    }

    private ProgramBufferCache() {}

    /** The same for one message of so many bytes, which may get a wrapper that only suits small ones. */
    static @Nullable ProgramBuffer of(Object buffer, long messageBytes) {
        int sizeClass = messageBytes > MAX_PASSED_BYTES ? UNPASSED : (int) (messageBytes >> 2) & (SIZE_CLASSES - 1);
        if (sizeClass == UNPASSED || PASSES[sizeClass] <= 0) {
            return lookUp(buffer, sizeClass);
        }
        ProgramBuffer earlier = buffer instanceof Buffer slice ? atPlaceOf(slice) : null;
        if (earlier != null) {
            return earlier;
        }
        return --PASSES[sizeClass] > 0 ? ProgramBuffer.wrap(buffer, false) : lookUp(buffer, sizeClass);
    }

    /** Returns null if it is no kind of primitive buffer. */
    static @Nullable ProgramBuffer of(Object buffer) {
        return lookUp(buffer, UNPASSED);
    }

    @DontInline
    private static @Nullable ProgramBuffer lookUp(Object buffer, int sizeClass) {
        int hash = System.identityHashCode(buffer);
        int home = hash & (SLOTS - 1);
        for (int way = 0; way != WAYS; way++) {
            ProgramBuffer memory = HASHES[home ^ way] == hash ? at(home ^ way) : null;
            if (memory != null && memory.buffer == buffer) {
                return memory;
            }
        }
        if (sizeClass != UNPASSED) {
            PASSES[sizeClass] = PASSES_AFTER_MISS;
        }
        return enter(buffer, hash);
    }

    /** Returns the entry of a buffer of the same class that covers the same memory, and keeps it alive in the same way. */
    @DontInline
    private static @Nullable ProgramBuffer atPlaceOf(Buffer slice) {
        if (slice.remaining() != slice.capacity()) {
            return null;
        }
        MemorySegment place = MemorySegment.ofBuffer(slice);
        // The segment goes to no other method, so that it need not be allocated.
        long address = place.address();
        long bytes = place.byteSize();
        MemorySegment.Scope scope = place.scope();
        int hash = hashOf(address, bytes);
        int home = hash & (SLOTS - 1);
        for (int way = 0; way != WAYS; way++) {
            ProgramBuffer memory = HASHES[home ^ way] == hash ? at(home ^ way) : null;
            if (memory != null
                    && memory.buffer.getClass() == slice.getClass()
                    && memory.covers(scope, address, bytes)) {
                return memory;
            }
        }
        return null;
    }

    private static int hashOf(long address, long bytes) {
        return (int) (((address + 31 * bytes) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private static @Nullable ProgramBuffer at(int slot) {
        WeakEntry entry = ENTRIES[slot];
        return entry == null ? null : entry.get();
    }

    @DontInline
    private static @Nullable ProgramBuffer enter(Object buffer, int hash) {
        ProgramBuffer memory = ProgramBuffer.wrap(buffer, true);
        if (memory != null) {
            WeakEntry entry = new WeakEntry(memory);
            // Other threads read the slot without synchronising, and must not see a half-built entry.
            VarHandle.releaseFence();
            put(hash, entry);
            if (buffer instanceof Buffer slice && atPlaceOf(slice) == null) {
                put(hashOf(Objects.requireNonNull(memory.segment()).address(), memory.bytes), entry);
            }
        }
        return memory;
    }

    private static void put(int hash, WeakEntry entry) {
        int slot = freeSlot(hash & (SLOTS - 1));
        ENTRIES[slot] = entry;
        HASHES[slot] = hash;
    }

    private static int freeSlot(int home) {
        for (int way = 0; way != WAYS; way++) {
            if (at(home ^ way) == null) {
                return home ^ way;
            }
        }
        return home ^ (evictions++ & (WAYS - 1));
    }
}
