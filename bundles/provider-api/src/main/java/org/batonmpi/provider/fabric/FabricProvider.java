package org.batonmpi.provider.fabric;

import java.io.IOException;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A maker of fabrics, registered as an OSGi service with the property {@code fabric} set to its name. Any thread may
 * call, and calls may block.
 */
@ConsumerType
public interface FabricProvider {
    /**
     * Tries a medium out, and returns a name for users, such as {@code UCX 1.13.1 over shared memory}.
     *
     * @throws IOException saying why it cannot be used
     */
    String probe(Settings settings, Medium medium) throws IOException;

    /**
     * Opens a fabric. It loads the library. Only RDMA takes network resources before the first connection.
     *
     * @throws IOException if the library is missing or too old, or if RDMA does not open
     */
    Fabric open(EndpointHost host, Medium medium) throws IOException;
}
