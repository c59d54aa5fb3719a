package org.batonmpi.provider.libfabric;

import org.batonmpi.netmod.llc.LlcNetMod;
import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.ProviderContract;

/** It registers its memory too, as on an RDMA provider. */
class LlcOnLibfabricTcpTest extends ProviderContract {
    LlcOnLibfabricTcpTest() {
        super("llc.provider", "libfabric-tcp", "libfabric .* over TCP");
    }

    @Override
    protected NetMod netMod() {
        return new LlcNetMod(new SoftwareFabricProvider(), new LibfabricProvider(true));
    }

    @Override
    protected boolean fencesByReset() {
        return true;
    }
}
