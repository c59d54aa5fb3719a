package org.batonmpi.spi.device;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The memory that peers on this host have opened to loads and stores. Every method is safe from any thread, ignores
 * interrupts and keeps the flag.
 */
@ProviderType
public interface SharedMemory {
    /**
     * Tells whether a peer runs on this host. The first call for a peer may have to ask the launcher.
     *
     * @throws DeviceException if the peer's address cannot be had
     */
    boolean isLocal(Peer peer);

    /**
     * Tells whether data may go round the netmods, through peers' memory. It may not while this process prefers a netmod
     * that does not share memory itself, because the user has then asked for a network. The call is cheap.
     */
    boolean mayBypass();

    /**
     * Maps the whole file that a peer's region lies in, until the arena closes. The arena must not be confined.
     *
     * @throws IOException saying why this process cannot
     */
    MemorySegment map(SharedRegion region, Arena arena) throws IOException;

    /**
     * Returns the whole file that a peer's buffer lies in, from the mappings that the device keeps for its own
     * transfers. Only the first call for a buffer allocates. The segment is closed when the peer has dropped the buffer,
     * has died or has disconnected, and an access then throws.
     *
     * @param owner see {@link SharedRegion#owner}
     * @param key see {@link SharedRegion#key}
     * @return null if this process cannot map it
     */
    @Nullable
    MemorySegment find(Peer peer, long owner, long key);
}
