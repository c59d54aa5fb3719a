package org.batonmpi.core.memory;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/** The part of a {@link MappingCache} that holds one peer's buffers. */
public final class PeerMappings {
    private final MappingCache cache;

    /**
     * Indexed by the peer's descriptor of the file. It changes under the cache's monitor and is read without: a mapping
     * is immutable, and a reader that misses one looks again under the monitor.
     */
    private volatile @Nullable Mapping[] byDescriptor = {};

    private volatile boolean denied;

    PeerMappings(MappingCache cache) {
        this.cache = cache;
    }

    /**
     * Returns the whole file that a buffer lies in, or null if it cannot be mapped. Any thread may call it. Once a buffer
     * is mapped, it takes no lock and allocates nothing.
     *
     * @param owner see {@link SharedRegion#owner}
     * @param key see {@link SharedRegion#key}
     */
    public @Nullable MemorySegment find(long owner, long key) {
        Mapping mapping = at(SharedRegion.descriptorOf(owner));
        if (mapping != null && mapping.file.key() == key) {
            return mapping.segment;
        }
        return denied ? null : cache.open(this, SharedRegion.of(owner, key, 0));
    }

    /** Tells whether the system keeps this peer's memory from this process, so that no mapping is tried any more. */
    public boolean isDenied() {
        return denied;
    }

    /** Unmaps all of the peer's buffers. The caller excludes the engine's copies, as for {@link MappingCache#sweep}. */
    public void unmapAll() {
        if (byDescriptor.length != 0) {
            cache.unmapAll(this);
        }
    }

    @Nullable
    Mapping at(int descriptor) {
        @Nullable Mapping[] table = byDescriptor;
        return descriptor >= 0 && descriptor < table.length ? table[descriptor] : null;
    }

    /** Replaces the mapping of the file that had the descriptor before, which the peer has therefore dropped. */
    void add(Mapping mapping) {
        int descriptor = mapping.file.descriptor();
        if (descriptor >= byDescriptor.length) {
            byDescriptor = Arrays.copyOf(byDescriptor, 2 * descriptor + 1);
        }
        @Nullable Mapping[] table = byDescriptor;
        table[descriptor] = mapping;
    }

    void remove(Mapping mapping) {
        int descriptor = mapping.file.descriptor();
        Mapping current = at(descriptor);
        if (current != null && current.file.key() == mapping.file.key()) {
            @Nullable Mapping[] table = byDescriptor;
            table[descriptor] = null;
        }
    }

    /** After one success, a refusal is a passing shortage and says nothing of the peer. */
    void onRefused() {
        denied = byDescriptor.length == 0;
    }
}
