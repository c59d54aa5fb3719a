package org.batonmpi.netmod.llc;

import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.ProviderContract;

class LlcOnSoftwareTest extends ProviderContract {
    LlcOnSoftwareTest() {
        super("llc.provider", "software", "software fabric over shared memory");
    }

    @Override
    protected NetMod netMod() {
        return new LlcNetMod(new SoftwareFabricProvider(), null);
    }
}
