package org.batonmpi.provider.libportals;

import java.io.IOException;
import org.batonmpi.posix.library.SignalGuard;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.PortalsProvider;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.osgi.service.component.annotations.Component;

/** The provider that stands on a native libportals. */
@Component(service = PortalsProvider.class, property = PortalsProvider.NAME + "=libportals")
public final class LibPortals implements PortalsProvider {
    static final int COST_NS = 2000;

    @Override
    public int estimateCost(boolean sameHost) {
        return COST_NS;
    }

    @Override
    public String describe(Settings settings) throws IOException {
        return description(load(settings));
    }

    @Override
    public NetworkInterface open(EndpointHost host, Limits desired) throws IOException {
        PortalsLibrary library = load(host.settings());
        Limits limits = desired.overriddenBy(System.getenv());
        // The reference library takes SIGCHLD when it starts.
        return SignalGuard.around(() -> new NativeInterface(library, host, limits));
    }

    static String description(PortalsLibrary library) {
        return "libportals (" + library.abi.vendor() + " ABI)";
    }

    private static PortalsLibrary load(Settings settings) throws IOException {
        return new PortalsLibrary(settings.text(LibPortalsSettings.LIBRARY), Abi.SANDIA);
    }
}
