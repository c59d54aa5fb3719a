package org.batonmpi.core.memory;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.SharedMemory;
import org.jspecify.annotations.Nullable;

/** The device's {@link SharedMemory}. */
public final class HostMemory implements SharedMemory {
    private final MappingCache cache;
    private final Predicate<Peer> local;
    private final BooleanSupplier bypass;

    /**
     * Makes one. Any thread may call what it is handed, without the engine's lock.
     *
     * @param cache the mappings that the engine uses too
     * @param local answers {@link #isLocal}
     * @param bypass answers {@link #mayBypass}
     */
    public HostMemory(MappingCache cache, Predicate<Peer> local, BooleanSupplier bypass) {
        this.cache = cache;
        this.local = local;
        this.bypass = bypass;
    }

    @Override
    public boolean isLocal(Peer peer) {
        return local.test(peer);
    }

    @Override
    public boolean mayBypass() {
        return bypass.getAsBoolean();
    }

    @Override
    public MemorySegment map(SharedRegion region, Arena arena) throws IOException {
        return SharedFile.open(region, arena);
    }

    @Override
    public @Nullable MemorySegment find(Peer peer, long owner, long key) {
        return cache.of(peer.id()).find(owner, key);
    }
}
