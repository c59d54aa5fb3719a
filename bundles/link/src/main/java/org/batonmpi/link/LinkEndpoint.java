package org.batonmpi.link;

import java.io.IOException;
import java.util.Arrays;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/** An endpoint whose connections are links and nothing more. */
public abstract class LinkEndpoint extends LinkSet implements Endpoint {
    /** Opens the endpoint. */
    protected LinkEndpoint(EndpointHost host) throws IOException {
        super(host);
    }

    /** Returns the cost of a peer that speaks the same wire version. */
    protected abstract int cost(boolean sameHost);

    @Override
    public final byte[] card() {
        return new byte[] {WIRE_VERSION};
    }

    @Override
    public final int cost(Remote peer) {
        return Arrays.equals(peer.card(), card()) ? cost(peer.sameHost()) : NetMod.UNREACHABLE;
    }
}
