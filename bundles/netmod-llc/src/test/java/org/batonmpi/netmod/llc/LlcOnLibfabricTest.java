package org.batonmpi.netmod.llc;

import org.batonmpi.provider.libfabric.LibfabricProvider;
import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.ProviderContract;

class LlcOnLibfabricTest extends ProviderContract {
    LlcOnLibfabricTest() {
        super("llc.provider", "libfabric", "libfabric .* over shared memory");
    }

    @Override
    protected NetMod netMod() {
        return new LlcNetMod(new SoftwareFabricProvider(), new LibfabricProvider());
    }
}
