package org.batonmpi.link;

import java.io.IOException;
import java.util.Arrays;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/** An endpoint whose connections are links and nothing more. */
public abstract class LinkEndpoint extends LinkSet implements Endpoint {
    /** The cost of rings. */
    public static final int RING_COST = 100;
    /** The cost of a stream. */
    public static final int STREAM_COST = 10_000;

    /** Opens the endpoint. */
    protected LinkEndpoint(EndpointHost host) throws IOException {
        super(host);
    }

    /** Opens an endpoint that connects by rings where memory is shared, and else by TCP. */
    public static Endpoint openCheapest(EndpointHost host) throws IOException {
        return new LinkEndpoint(host) {
            @Override
            protected int cost(boolean sameHost) {
                return sameHost ? RING_COST : STREAM_COST;
            }

            @Override
            public Connection connect(Remote peer, Line line) throws IOException {
                return connectCheapest(peer, line);
            }
        };
    }

    /** Returns the cost of a peer that speaks the same wire version. */
    protected abstract int cost(boolean sameHost);

    @Override
    public byte[] card() {
        return new byte[] {WIRE_VERSION};
    }

    @Override
    public int cost(Remote peer) {
        return Arrays.equals(peer.card(), card()) ? cost(peer.sameHost()) : NetMod.UNREACHABLE;
    }
}
