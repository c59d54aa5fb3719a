package org.batonmpi.spi.device;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Which netmod carries the traffic to each peer. */
@ProviderType
public interface Routes {
    /** Returns the names of the netmods present, sorted. */
    List<String> netmods();

    /** Returns the netmod that later contacts prefer, or {@code auto}. */
    String preferred();

    /**
     * Moves every route that the netmod can carry, in both directions, and prefers it from now on. It connects to
     * every peer before it moves any, and returns when they have moved.
     *
     * @param netmod a name in any letter case, or {@code auto} for the cheapest to each peer
     * @throws DeviceException if it cannot be used, with the routes as they were; or if another request supersedes it
     */
    void use(String netmod);

    /**
     * Returns the netmod that carries messages to the peer, connecting first if need be; {@code self} for this process.
     *
     * @throws DeviceException if none does in time
     */
    String routeTo(Peer peer);
}
