package org.batonmpi.netmod.portals4;

import java.util.Map;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.NetModContract;

class SoftwareContractTest extends NetModContract {
    @Override
    protected NetMod netMod() {
        return Providers.software(Map.of());
    }
}
