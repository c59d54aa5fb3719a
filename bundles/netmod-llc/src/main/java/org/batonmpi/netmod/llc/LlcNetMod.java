package org.batonmpi.netmod.llc;

import java.io.IOException;
import java.util.List;
import org.batonmpi.fabric.device.RdmaDevices;
import org.batonmpi.fabric.netmod.FabricEndpoint;
import org.batonmpi.fabric.netmod.ProviderSelector;
import org.batonmpi.provider.fabric.FabricProvider;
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

/**
 * Follows the protocol of the LLC library, on libfabric or on the software fabric. Packets are unsolicited commands. A
 * large payload is a pair of solicited ones, which are posted under one tag and whose completions are polled for.
 */
@Component(service = NetMod.class, property = "name=llc")
public final class LlcNetMod implements NetMod {
    private static final byte WIRE_VERSION = 2;

    /** LLC's eager limit: the size from which a payload is solicited. */
    private static final int EAGER_LIMIT_BYTES = 12 << 10;

    private final ProviderSelector providers;

    /** Makes the netmod. Its references are static, so it is drained and made anew when a provider comes or goes. */
    @Activate
    public LlcNetMod(
            @Reference(target = "(fabric=software)") FabricProvider software,
            @Reference(
                            target = "(fabric=libfabric)",
                            cardinality = ReferenceCardinality.OPTIONAL,
                            policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    FabricProvider libfabric) {
        providers = new ProviderSelector(
                "llc", LlcSettings.PROVIDER, software, "libfabric", libfabric, RdmaDevices.ofThisHost());
    }

    @Override
    public String name() {
        return "llc";
    }

    @Override
    public int estimateCost(boolean sameHost, Settings settings) {
        return providers.estimateCost(sameHost, settings);
    }

    @Override
    public NetModInfo describe(Settings settings) {
        return providers.describe(settings, List.of("LMT by solicited payloads", "receive offload"));
    }

    @Override
    public Endpoint open(EndpointHost host) throws IOException {
        return new FabricEndpoint(host, providers, WIRE_VERSION, EAGER_LIMIT_BYTES);
    }
}
