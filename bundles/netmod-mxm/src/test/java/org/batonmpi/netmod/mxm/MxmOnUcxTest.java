package org.batonmpi.netmod.mxm;

import java.io.IOException;
import java.lang.foreign.Arena;
import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.provider.ucx.UcxProvider;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.ProviderContract;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;

class MxmOnUcxTest extends ProviderContract {
    MxmOnUcxTest() {
        super("mxm.provider", "ucx", "UCX .* over shared memory");
    }

    @Override
    protected NetMod netMod() {
        return new MxmNetMod(new SoftwareFabricProvider(), new UcxProvider());
    }

    /** UCX may put its own handshake off until the first large payload, and aborts if an end goes in the middle. */
    @Test
    void survivesACloseAsBothEndsStartTheirFirstPayloads() throws IOException {
        Rig.Pair steady = rig().pair();
        Data payload = new Data(Arena.ofAuto().allocate(1 << 20), true, null);
        for (int round = 0; round < 10; round++) {
            Rig.Pair pair = rig().start(rig().connect(steady.a().rank(), rig().open(true)));
            pair.a().connection().lmt().send(1, 0, payload, 0, 1 << 20);
            pair.a().close();
            pair.b().connection().lmt().send(1, 0, payload, 0, 1 << 20);
            rig().pollUntil("the other end hears of the close", pair.b()::isBroken);
            pair.b().close();
        }
        rig().exchange(rig().start(rig().connect(steady.a().rank(), steady.b().rank())), 1);
    }

    /** UCX 1.22 has the sender push a payload here, and cannot withdraw the receive. */
    @Override
    protected boolean fencesByReset() {
        return true;
    }
}
