package org.batonmpi.mpi.data;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the {@link ProgramBuffer} of the buffers in use, so that a call allocates nothing. Entries are weak, so no buffer
 * is kept alive. Threads race freely: an entry is immutable where it matters, and a lost one is made again.
 */
final class ProgramBufferCache {
    private static final int SLOTS = 1 << 14;
    private static final int WAYS = 8;
    private static final @Nullable WeakEntry[] ENTRIES = new WeakEntry[SLOTS];

    /** The hash of each slot's buffer, or zero, so that a search reads one cache line and not every entry. */
    private static final int[] HASHES = new int[SLOTS];

    private static int evictions;

    private static final class WeakEntry extends WeakReference<ProgramBuffer> {
        WeakEntry(ProgramBuffer memory) {
            super(memory);
        }
    }

    private ProgramBufferCache() {}

    /** Returns null if it is no kind of primitive buffer. */
    static @Nullable ProgramBuffer of(Object buffer) {
        int hash = System.identityHashCode(buffer);
        ProgramBuffer memory = at(hash & (SLOTS - 1));
        return memory != null && memory.buffer == buffer ? memory : search(buffer, hash);
    }

    private static @Nullable ProgramBuffer at(int slot) {
        WeakEntry entry = ENTRIES[slot];
        return entry == null ? null : entry.get();
    }

    private static @Nullable ProgramBuffer search(Object buffer, int hash) {
        int home = hash & (SLOTS - 1);
        int free = at(home) == null ? home : -1;
        for (int way = 1; way < WAYS; way++) {
            int slot = home ^ way;
            ProgramBuffer memory = HASHES[slot] == hash ? at(slot) : null;
            if (memory != null && memory.buffer == buffer) {
                return memory;
            }
            if (free < 0 && memory == null && (HASHES[slot] == 0 || HASHES[slot] == hash)) {
                free = slot;
            }
        }
        ProgramBuffer memory = ProgramBuffer.wrap(buffer);
        if (memory != null) {
            int slot = free >= 0 ? free : home ^ (evictions++ & (WAYS - 1));
            WeakEntry entry = new WeakEntry(memory);
            // Other threads read the slot without synchronising, and must not see a half-built entry.
            VarHandle.releaseFence();
            ENTRIES[slot] = entry;
            HASHES[slot] = hash;
        }
        return memory;
    }
}
