package org.batonmpi.netmod.mxm;

import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.provider.ucx.UcxProvider;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.ProviderContract;

class MxmOnUcxTcpTest extends ProviderContract {
    MxmOnUcxTcpTest() {
        super("mxm.provider", "ucx-tcp", "UCX .* over TCP");
    }

    @Override
    protected NetMod netMod() {
        return new MxmNetMod(new SoftwareFabricProvider(), new UcxProvider());
    }
}
