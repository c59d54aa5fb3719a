package org.batonmpi.provider.portals;

import java.io.IOException;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.osgi.annotation.versioning.ConsumerType;

/** An implementation of Portals. A bundle registers one as a service, with its name as the property {@link #NAME}. */
@ConsumerType
public interface PortalsProvider {
    /** The service property that holds the name which users choose it by. */
    String NAME = "baton.provider";

    /** Guesses the nanoseconds that a small put takes, without loading anything. */
    int estimateCost(boolean sameHost);

    /**
     * Says what it runs on here. It may load a library to find out.
     *
     * @throws IOException saying why it is unavailable
     */
    String describe(Settings settings) throws IOException;

    /**
     * Opens an interface: {@code PtlInit} and {@code PtlNIInit}. Any thread may call, and it may block.
     *
     * @throws IOException saying why it is unavailable
     */
    NetworkInterface open(EndpointHost host, Limits desired) throws IOException;
}
