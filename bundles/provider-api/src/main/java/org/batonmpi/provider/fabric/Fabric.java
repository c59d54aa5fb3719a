package org.batonmpi.provider.fabric;

import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Remote;
import org.osgi.annotation.versioning.ConsumerType;

/** One endpoint's use of one medium. Each method is called as the method of that name in {@link Endpoint} is. */
@ConsumerType
public interface Fabric {
    /** Returns a number other than zero that two fabrics must share in order to connect. */
    byte wireVersion();

    /**
     * Connects, on both sides at once.
     *
     * @throws IOException on both sides; a native fabric leaves the line fit for trying another
     */
    FabricChannel connect(Remote peer, Line line) throws IOException;

    /** Makes progress and calls the listeners of the started channels. Returns zero if nothing happened. */
    int poll();

    /** Prepares for sleep, and returns the most nanoseconds that it may last. */
    long arm();

    /** Does rare work. */
    void maintain(long nowNs);

    /** Reports counters. */
    void counters(ObjLongConsumer<String> sink);

    /** Releases the fabric, whose channels have all been disconnected. */
    void close();
}
