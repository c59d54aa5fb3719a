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
    private static final int PROBES = 8;
    private static final @Nullable Entry[] ENTRIES = new Entry[SLOTS];

    private static final class Entry extends WeakReference<Memory> {
        final int hash;

        Entry(Memory memory, int hash) {
            super(memory);
            this.hash = hash;
        }
    }

    private MemoryCache() {}

    /** Returns null if it is no kind of primitive buffer. */
    static @Nullable Memory of(Object buffer) {
        int hash = System.identityHashCode(buffer);
        Entry entry = ENTRIES[hash & (SLOTS - 1)];
        Memory memory = entry == null ? null : entry.get();
        return memory != null && memory.buffer == buffer ? memory : search(buffer, hash);
    }

    private static @Nullable Memory search(Object buffer, int hash) {
        int free = -1;
        for (int probe = 0; probe < PROBES; probe++) {
            int slot = (hash + probe) & (SLOTS - 1);
            Entry entry = ENTRIES[slot];
            if (entry != null && entry.hash == hash) {
                Memory memory = entry.get();
                if (memory != null && memory.buffer == buffer) {
                    return memory;
                }
            }
            if (free < 0 && (entry == null || entry.refersTo(null))) {
                free = slot;
            }
        }
        Memory memory = Memory.wrap(buffer);
        if (memory != null) {
            Entry entry = new Entry(memory, hash);
            // Other threads read the slot without synchronising, and must not see a half-built entry.
            VarHandle.releaseFence();
            ENTRIES[free >= 0 ? free : hash & (SLOTS - 1)] = entry;
        }
        return memory;
    }
}
