package org.batonmpi.netmod.mxm;

import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.ProviderContract;

class MxmOnSoftwareTest extends ProviderContract {
    MxmOnSoftwareTest() {
        super("mxm.provider", "software", "software fabric over shared memory");
    }

    @Override
    protected NetMod netMod() {
        return new MxmNetMod(new SoftwareFabricProvider(), null);
    }
}
