package org.batonmpi.provider.libfabric;

import java.io.IOException;
import java.util.List;
import org.batonmpi.fabric.port.KernelResource;
import org.batonmpi.fabric.port.NativeFabric;
import org.batonmpi.fabric.port.NativePort;
import org.batonmpi.fabric.port.PortOptions;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricProvider;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.osgi.service.component.annotations.Component;

/** Provides fabrics on libfabric, which is loaded when the first is asked for. */
@Component(service = FabricProvider.class, property = "fabric=libfabric")
public final class LibfabricProvider implements FabricProvider {
    /** The shm provider opens a peer's file by its name, and copies to and from the peer by its pid. */
    private static final List<KernelResource> SHARED_MEMORY_NEEDS =
            List.of(KernelResource.PROCESS_TABLE, KernelResource.USER, KernelResource.DEV_SHM);

    private final boolean alwaysRegisters;

    /** Makes the provider, which holds nothing. */
    public LibfabricProvider() {
        this(false);
    }

    /** Makes one that registers memory as RDMA providers demand, so that this can be tested without hardware. */
    LibfabricProvider(boolean alwaysRegisters) {
        this.alwaysRegisters = alwaysRegisters;
    }

    @Override
    public String probe(Settings settings, Medium medium) throws IOException {
        return NativeFabric.probe(portFactory(settings, PortOptions.alone(settings, medium), "probe"));
    }

    @Override
    public Fabric open(EndpointHost host, Medium medium) throws IOException {
        PortOptions options = PortOptions.of(host.settings(), medium, host.job());
        NativePort.PortFactory ports =
                portFactory(host.settings(), options, host.self().job());
        return NativeFabric.open(host, medium, ports, "libfabric", SHARED_MEMORY_NEEDS);
    }

    private NativePort.PortFactory portFactory(Settings settings, PortOptions options, String job) throws IOException {
        LibfabricLibrary library = new LibfabricLibrary(settings, options.ranks());
        // An RDMA provider that does not ask for registrations would make its own, for each transfer.
        boolean registers = alwaysRegisters || options.medium() == Medium.RDMA;
        return callbacks -> new LibfabricPort(library, options, job, callbacks, registers);
    }
}
