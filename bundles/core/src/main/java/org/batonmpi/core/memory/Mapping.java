package org.batonmpi.core.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.SharedRegion;

/** One file of a peer, mapped in an arena of its own. */
record Mapping(PeerMappings peer, SharedRegion file, Arena arena, MemorySegment segment) {}
