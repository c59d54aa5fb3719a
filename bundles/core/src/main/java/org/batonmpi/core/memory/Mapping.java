package org.batonmpi.core.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.SharedRegion;

/** One file of a peer, mapped in an arena of its own. */
final class Mapping {
    /** How long a dead peer's file stays, so that what was copying from it fails for the death and not for this. */
    private static final long GRACE_NS = 5_000_000_000L;

    final PeerMappings peer;
    final SharedRegion file;
    final Arena arena;
    final MemorySegment segment;
    private boolean orphaned;
    private long orphanedNs;

    Mapping(PeerMappings peer, SharedRegion file, Arena arena, MemorySegment segment) {
        this.peer = peer;
        this.file = file;
        this.arena = arena;
        this.segment = segment;
    }

    /** Asks the system whether the owner has dropped the file, or has been dead for a while. */
    boolean isObsolete(long nowNs) {
        if (orphaned) {
            return nowNs - orphanedNs >= GRACE_NS;
        }
        if (SharedFile.isOpen(file)) {
            return false;
        }
        orphaned = !SharedFile.isOwnerAlive(file);
        orphanedNs = nowNs;
        return !orphaned;
    }
}
