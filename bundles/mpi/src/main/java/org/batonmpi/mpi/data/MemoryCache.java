package org.batonmpi.mpi.data;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the {@link Memory} of the buffers in use, so that a call allocates nothing. Entries are weak, so no buffer
 * is kept alive. Threads race freely: an entry is immutable where it matters, and a lost one is made again.
 */
final class MemoryCache {
    private static final int SLOTS = 1 << 14;
    private static final int WAYS = 8;
    private static final @Nullable Entry[] ENTRIES = new Entry[SLOTS];

    /** The hash of each slot's buffer, or zero, so that a search reads one cache line and not every entry. */
    private static final int[] HASHES = new int[SLOTS];

    private static int evictions;

    private static final class Entry extends WeakReference<Memory> {
        Entry(Memory memory) {
            super(memory);
        }
    }

    private MemoryCache() {}

    /** Returns null if it is no kind of primitive buffer. */
    static @Nullable Memory of(Object buffer) {
        int hash = System.identityHashCode(buffer);
        Memory memory = at(hash & (SLOTS - 1));
        return memory != null && memory.buffer == buffer ? memory : search(buffer, hash);
    }

    private static @Nullable Memory at(int slot) {
        Entry entry = ENTRIES[slot];
        return entry == null ? null : entry.get();
    }

    private static @Nullable Memory search(Object buffer, int hash) {
        int home = hash & (SLOTS - 1);
        int free = at(home) == null ? home : -1;
        for (int way = 1; way < WAYS; way++) {
            int slot = home ^ way;
            Memory memory = HASHES[slot] == hash ? at(slot) : null;
            if (memory != null && memory.buffer == buffer) {
                return memory;
            }
            if (free < 0 && memory == null && (HASHES[slot] == 0 || HASHES[slot] == hash)) {
                free = slot;
            }
        }
        Memory memory = Memory.wrap(buffer);
        if (memory != null) {
            int slot = free >= 0 ? free : home ^ (evictions++ & (WAYS - 1));
            Entry entry = new Entry(memory);
            // Other threads read the slot without synchronising, and must not see a half-built entry.
            VarHandle.releaseFence();
            ENTRIES[slot] = entry;
            HASHES[slot] = hash;
        }
        return memory;
    }
}
