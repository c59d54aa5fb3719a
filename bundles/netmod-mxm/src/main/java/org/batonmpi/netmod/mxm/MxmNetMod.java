package org.batonmpi.netmod.mxm;

import java.io.IOException;
import java.util.List;
import org.batonmpi.fabric.device.RdmaDevices;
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

/** Follows the protocol of Mellanox's MXM, on its successor UCX or on the software fabric. */
@Component(service = NetMod.class, property = "name=mxm")
public final class MxmNetMod implements NetMod {
    private final ProviderSelector providers;

    /** Makes the netmod. Its references are static, so it is drained and made anew when a provider comes or goes. */
    @Activate
    public MxmNetMod(
            @Reference(target = "(fabric=software)") FabricProvider software,
            @Reference(
                            target = "(fabric=ucx)",
                            cardinality = ReferenceCardinality.OPTIONAL,
                            policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    FabricProvider ucx) {
        providers = new ProviderSelector("mxm", MxmSettings.PROVIDER, software, "ucx", ucx, RdmaDevices.ofThisHost());
    }

    @Override
    public String name() {
        return "mxm";
    }

    @Override
    public int estimateCost(boolean sameHost, Settings settings) {
        return providers.estimateCost(sameHost, settings);
    }

    @Override
    public NetModInfo describe(Settings settings) {
        return providers.describe(settings, List.of("LMT by matched queue", "bulk connect", "receive offload"));
    }

    @Override
    public Endpoint open(EndpointHost host) throws IOException {
        return new MxmEndpoint(host, providers);
    }
}
