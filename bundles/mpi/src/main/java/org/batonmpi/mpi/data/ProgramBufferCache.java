package org.batonmpi.mpi.data;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.batonmpi.jit.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the {@link ProgramBuffer} of the buffers in use, so that a call allocates nothing. Entries are weak, so no buffer
 * is kept alive. Threads race freely: an entry is immutable where it matters, and a lost one is made again.
 *
 * <p>Many programs make a new array or slice for each message. Entering one costs several times as much as wrapping it, so
 * after a miss the next small messages pass the cache by. A program that keeps its buffers soon has no more misses.
 */
final class ProgramBufferCache {
    private static final int SLOTS = 1 << 14;
    private static final int WAYS = 8;
    private static final @Nullable WeakEntry[] ENTRIES = new WeakEntry[SLOTS];

    /** The hash of each slot's buffer, or zero, so that a search reads one cache line and not every entry. */
    private static final int[] HASHES = new int[SLOTS];

    /** An odd number of calls between two looks, so that a loop's buffers all get their turn. */
    private static final int PASSES_AFTER_MISS = 60;

    private static final int MAX_PASSED_BYTES = 4 << 10;

    private static int evictions;

    /** How many more small messages pass the cache by. */
    private static int passes;

    private static final class WeakEntry extends WeakReference<ProgramBuffer> {
        WeakEntry(ProgramBuffer memory) {
            super(memory);
        }
    }

    private ProgramBufferCache() {}

    /** The same for one message of so many bytes, which may get a wrapper that only suits small ones. */
    static @Nullable ProgramBuffer of(Object buffer, long messageBytes) {
        if (passes > 0 && messageBytes <= MAX_PASSED_BYTES) {
            passes--;
            return ProgramBuffer.wrap(buffer, false);
        }
        return of(buffer);
    }

    /** Returns null if it is no kind of primitive buffer. */
    @DontInline
    static @Nullable ProgramBuffer of(Object buffer) {
        int hash = System.identityHashCode(buffer);
        int home = hash & (SLOTS - 1);
        for (int way = 0; way != WAYS; way++) {
            ProgramBuffer memory = HASHES[home ^ way] == hash ? at(home ^ way) : null;
            if (memory != null && memory.buffer == buffer) {
                return memory;
            }
        }
        return enter(buffer, hash);
    }

    private static @Nullable ProgramBuffer at(int slot) {
        WeakEntry entry = ENTRIES[slot];
        return entry == null ? null : entry.get();
    }

    @DontInline
    private static @Nullable ProgramBuffer enter(Object buffer, int hash) {
        ProgramBuffer memory = ProgramBuffer.wrap(buffer, true);
        if (memory != null) {
            int slot = freeSlot(hash & (SLOTS - 1));
            WeakEntry entry = new WeakEntry(memory);
            // Other threads read the slot without synchronising, and must not see a half-built entry.
            VarHandle.releaseFence();
            ENTRIES[slot] = entry;
            HASHES[slot] = hash;
            passes = PASSES_AFTER_MISS;
        }
        return memory;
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
