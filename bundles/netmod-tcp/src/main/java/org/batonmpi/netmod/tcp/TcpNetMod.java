package org.batonmpi.netmod.tcp;

import java.io.IOException;
import java.util.List;
import org.batonmpi.link.LinkEndpoint;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.batonmpi.spi.netmod.Remote;
import org.osgi.service.component.annotations.Component;

/** Carries packets over TCP, on the socket on which the core brought the two processes together. */
@Component(service = NetMod.class, property = "name=" + TcpNetMod.NAME)
public final class TcpNetMod implements NetMod {
    static final String NAME = "tcp";

    /** Makes the netmod. It holds nothing until an endpoint is opened. */
    public TcpNetMod() {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public int estimateCost(boolean sameHost, Settings settings) {
        return LinkEndpoint.STREAM_COST;
    }

    @Override
    public NetModInfo describe(Settings settings) {
        return new NetModInfo(true, "TCP", List.of("LMT in the stream"), List.of());
    }

    @Override
    public Endpoint open(EndpointHost host) throws IOException {
        return new LinkEndpoint(host) {
            @Override
            protected int cost(boolean sameHost) {
                return LinkEndpoint.STREAM_COST;
            }

            @Override
            public Connection connect(Remote peer, Line line) throws IOException {
                return connectStream(line);
            }
        };
    }
}
