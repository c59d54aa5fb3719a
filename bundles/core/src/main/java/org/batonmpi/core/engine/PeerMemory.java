package org.batonmpi.core.engine;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import org.batonmpi.core.match.KeyIndex;
import org.batonmpi.core.match.Node;
import org.batonmpi.link.memory.SharedFile;
import org.jspecify.annotations.Nullable;

/** This process's mappings of one peer's shared buffers. */
final class PeerMemory {
    private static final int MAX_MAPPINGS = 512;

    private static final class Mapping {
        final Node<Mapping> node = new Node<>(this);
        final Arena arena;
        final MemorySegment segment;

        Mapping(Arena arena, MemorySegment segment) {
            this.arena = arena;
            this.segment = segment;
        }
    }

    private final Surroundings surroundings;
    private final KeyIndex<Mapping> byKey = new KeyIndex<>();
    private final ArrayDeque<Mapping> byAge = new ArrayDeque<>(0);
    /** Whether the system has refused a mapping, so that no more are tried. */
    boolean denied;

    PeerMemory(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    /** Returns the whole file that a buffer lies in, valid until the next call, or null if it cannot be mapped. */
    @Nullable
    MemorySegment map(RemoteBuffer buffer) {
        Mapping mapping = byKey.first(buffer.key, 0);
        return mapping != null ? mapping.segment : denied ? null : open(buffer);
    }

    @SuppressWarnings("MustBeClosedChecker") // The mapping owns the arena.
    private @Nullable MemorySegment open(RemoteBuffer buffer) {
        if (byAge.size() == MAX_MAPPINGS) {
            unmapOldest();
        }
        Arena arena = Arena.ofShared();
        try {
            Mapping mapping = new Mapping(arena, SharedFile.open(buffer.region(), arena));
            byKey.add(mapping.node, buffer.key, 0);
            byAge.add(mapping);
            return mapping.segment;
        } catch (IOException e) {
            denied = true;
            surroundings.defer(arena::close);
            return null;
        }
    }

    void unmapAll() {
        while (!byAge.isEmpty()) {
            unmapOldest();
        }
    }

    private void unmapOldest() {
        Mapping oldest = byAge.remove();
        byKey.remove(oldest.node);
        surroundings.defer(oldest.arena::close);
    }
}
