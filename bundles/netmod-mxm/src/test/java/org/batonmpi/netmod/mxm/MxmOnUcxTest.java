package org.batonmpi.netmod.mxm;

import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.provider.ucx.UcxProvider;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.ProviderContract;

class MxmOnUcxTest extends ProviderContract {
    MxmOnUcxTest() {
        super(Setting.MXM_PROVIDER, "ucx", "UCX .* over shared memory");
    }

    @Override
    protected NetMod netMod() {
        return new MxmNetMod(new SoftwareFabricProvider(), new UcxProvider());
    }

    /** UCX 1.22 has the sender push a payload here, and cannot withdraw the receive. */
    @Override
    protected boolean fencesByReset() {
        return true;
    }
}
