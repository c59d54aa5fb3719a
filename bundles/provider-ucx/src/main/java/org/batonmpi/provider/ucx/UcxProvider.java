package org.batonmpi.provider.ucx;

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

/** Provides fabrics on UCX, which is loaded when the first is asked for. */
@Component(service = FabricProvider.class, property = "fabric=ucx")
public final class UcxProvider implements FabricProvider {
    /** UCX opens a peer's memory through its descriptors or by a System V id, and reads and watches the peer by pid. */
    private static final List<KernelResource> SHARED_MEMORY_NEEDS =
            List.of(KernelResource.PROCESS_TABLE, KernelResource.USER, KernelResource.IPC_NAMESPACE);

    /** Makes the provider, which holds nothing. */
    public UcxProvider() {}

    @Override
    public String probe(Settings settings, Medium medium) throws IOException {
        return NativeFabric.probe(portFactory(settings, PortOptions.alone(settings, medium)));
    }

    @Override
    public Fabric open(EndpointHost host, Medium medium) throws IOException {
        NativePort.PortFactory ports =
                portFactory(host.settings(), PortOptions.of(host.settings(), medium, host.job()));
        return NativeFabric.open(host, medium, ports, "UCX", SHARED_MEMORY_NEEDS);
    }

    private static NativePort.PortFactory portFactory(Settings settings, PortOptions options) throws IOException {
        UcxLibrary library = new UcxLibrary(settings.text(UcxSettings.LIBRARY));
        return callbacks -> new UcxPort(library, options, callbacks);
    }
}
