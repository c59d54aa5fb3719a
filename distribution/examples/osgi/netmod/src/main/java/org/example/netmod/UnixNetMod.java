package org.example.netmod;

import java.util.List;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.osgi.service.component.annotations.Component;

/** A netmod on Unix domain sockets, with none of the optional capabilities. */
@Component(service = NetMod.class, property = "name=unix")
public final class UnixNetMod implements NetMod {
    /** Makes the netmod. It holds nothing until an endpoint is opened. */
    public UnixNetMod() {}

    @Override
    public String name() {
        return "unix";
    }

    @Override
    public int estimateCost(boolean sameHost, Settings settings) {
        return sameHost ? (int) settings.number(UnixSettings.COST) : UNREACHABLE;
    }

    @Override
    public NetModInfo describe(Settings settings) {
        return new NetModInfo(true, UnixConnection.PROVIDER, List.of(), List.of());
    }

    @Override
    public Endpoint open(EndpointHost host) {
        return new UnixEndpoint(host);
    }
}
