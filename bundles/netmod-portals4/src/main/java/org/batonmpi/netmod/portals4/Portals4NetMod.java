package org.batonmpi.netmod.portals4;

import java.io.IOException;
import java.util.List;
import org.batonmpi.netmod.portals4.rportals.RPortals;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.PortalsProvider;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The {@code portals4} netmod: packets and payloads over Portals 4, under rportals. */
@Component(service = NetMod.class)
public final class Portals4NetMod implements NetMod {
    private static final String SOFTWARE = "software";
    private static final String LIBPORTALS = "libportals";
    private static final Limits DESIRED = new Limits(1 << 16, 1 << 16, 1 << 16, 1L << 30);

    private final @Nullable PortalsProvider software;
    private final @Nullable PortalsProvider libportals;

    /** Holds the providers statically, so that the netmod is withdrawn, and drains, before either goes. */
    @Activate
    public Portals4NetMod(
            @Reference(
                            name = SOFTWARE,
                            target = "(" + PortalsProvider.NAME + "=" + SOFTWARE + ")",
                            cardinality = ReferenceCardinality.OPTIONAL,
                            policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    PortalsProvider software,
            @Reference(
                            name = LIBPORTALS,
                            target = "(" + PortalsProvider.NAME + "=" + LIBPORTALS + ")",
                            cardinality = ReferenceCardinality.OPTIONAL,
                            policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    PortalsProvider libportals) {
        this.software = software;
        this.libportals = libportals;
    }

    @Override
    public String name() {
        return "portals4";
    }

    @Override
    public int estimateCost(boolean sameHost, Settings settings) {
        PortalsProvider provider = chosen(settings);
        return provider == null ? UNREACHABLE : provider.estimateCost(sameHost);
    }

    @Override
    public NetModInfo describe(Settings settings) {
        String name = settings.text(Portals4Settings.PROVIDER);
        List<String> capabilities =
                name.equals(SOFTWARE) ? List.of("LMT by get", "receive offload") : List.of("LMT by get");
        try {
            String provider = require(settings).describe(settings);
            String other = "libportals is used only with " + Portals4Settings.PROVIDER.variable() + "=" + LIBPORTALS;
            return new NetModInfo(true, provider, capabilities, name.equals(SOFTWARE) ? List.of(other) : List.of());
        } catch (IOException e) {
            return new NetModInfo(false, name, capabilities, List.of(String.valueOf(e.getMessage())));
        }
    }

    @Override
    public Endpoint open(EndpointHost host) throws IOException {
        Settings settings = host.settings();
        long originEvents = settings.number(Portals4Settings.ORIGIN_EVENTS);
        if (originEvents < RPortals.PUT_EVENTS || originEvents > RPortals.QUEUE_EVENTS) {
            throw new IOException(Portals4Settings.ORIGIN_EVENTS.property() + " is " + originEvents
                    + ", but must be from " + RPortals.PUT_EVENTS + " to " + RPortals.QUEUE_EVENTS);
        }
        NetworkInterface network = require(settings).open(host, DESIRED);
        try {
            return new PortalsEndpoint(host, settings.text(Portals4Settings.PROVIDER), network, (int) originEvents);
        } catch (IOException | RuntimeException e) {
            network.close();
            throw e;
        }
    }

    private @Nullable PortalsProvider chosen(Settings settings) {
        return settings.text(Portals4Settings.PROVIDER).equals(SOFTWARE) ? software : libportals;
    }

    private PortalsProvider require(Settings settings) throws IOException {
        PortalsProvider provider = chosen(settings);
        if (provider == null) {
            throw new IOException(
                    "the bundle of the " + settings.text(Portals4Settings.PROVIDER) + " provider is not active");
        }
        return provider;
    }
}
