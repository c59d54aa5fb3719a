package org.batonmpi.provider.ucx;

import java.io.IOException;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricProvider;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.provider.fabric.port.NativeFabric;
import org.batonmpi.provider.fabric.port.Port;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.osgi.service.component.annotations.Component;

/** Provides fabrics on UCX, which is loaded when the first is asked for. */
@Component(service = FabricProvider.class, property = "fabric=ucx")
public final class UcxProvider implements FabricProvider {
    /** Makes the provider, which holds nothing. */
    public UcxProvider() {}

    @Override
    public String probe(Settings settings, Medium medium) throws IOException {
        return NativeFabric.probe(opener(settings, medium));
    }

    @Override
    public Fabric open(EndpointHost host, Medium medium) throws IOException {
        return new NativeFabric(host, opener(host.settings(), medium));
    }

    private static Port.Opener opener(Settings settings, Medium medium) throws IOException {
        UcxLibrary library = new UcxLibrary(settings.text(Setting.UCX_LIBRARY));
        String device = medium == Medium.TCP ? NativeFabric.networkInterface(settings) : null;
        return events -> new UcxPort(library, medium, device, events);
    }
}
