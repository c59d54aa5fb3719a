package org.batonmpi.provider.software.fabric;

import java.io.IOException;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricProvider;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.osgi.service.component.annotations.Component;

/** Provides the software fabric, whose one medium is {@link Medium#LINKS}. */
@Component(service = FabricProvider.class, property = "fabric=software")
public final class SoftwareFabricProvider implements FabricProvider {
    static final String DESCRIPTION = "software fabric over ";

    /** Makes the provider, which holds nothing. */
    public SoftwareFabricProvider() {}

    @Override
    public String probe(Settings settings, Medium medium) {
        return DESCRIPTION + Medium.LINKS.label();
    }

    @Override
    public Fabric open(EndpointHost host, Medium medium) throws IOException {
        return new SoftwareFabric(host);
    }
}
