package org.batonmpi.provider.software.portals;

import java.io.IOException;
import java.util.Map;
import org.batonmpi.link.LinkEndpoint;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.PortalsProvider;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The software Portals provider. Its interfaces have no thread: they work when they are polled. */
@Component(service = PortalsProvider.class, property = PortalsProvider.NAME + "=software")
public final class SoftwarePortals implements PortalsProvider {
    /** Where an interface gets its links: a netmod's {@link NetMod#open} will do. */
    public interface LinkSource {
        /** Opens the endpoint whose connections carry one interface's frames. */
        Endpoint open(EndpointHost host) throws IOException;
    }

    private static final int OVERHEAD_NS = 100;

    private final @Nullable LinkSource links;
    private final Map<String, String> environment;

    /** Runs over shared memory within a host and TCP between hosts, with this process's {@code PTL_LIM_} variables. */
    public SoftwarePortals() {
        this(null, System.getenv());
    }

    /**
     * Runs over other links, or with other limits.
     *
     * @param links null for shared memory and TCP
     * @param environment the {@code PTL_LIM_} variables
     */
    public SoftwarePortals(@Nullable LinkSource links, Map<String, String> environment) {
        this.links = links;
        this.environment = environment;
    }

    @Override
    public int estimateCost(boolean sameHost) {
        return costOver(sameHost ? LinkEndpoint.RING_COST : LinkEndpoint.STREAM_COST);
    }

    @Override
    public String describe(Settings settings) throws IOException {
        // A bad variable makes it unavailable.
        Limits _ = new Limits(1, 1, 1, 1).overriddenBy(environment);
        return "software Portals";
    }

    @Override
    public NetworkInterface open(EndpointHost host, Limits desired) throws IOException {
        Limits limits = desired.overriddenBy(environment);
        return new SoftwareInterface(links != null ? links.open(host) : LinkEndpoint.openCheapest(host), limits);
    }

    static int costOver(int linkCost) {
        return linkCost == NetMod.UNREACHABLE ? linkCost : linkCost + OVERHEAD_NS;
    }
}
