package org.example.netmod;

import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.NetModContract;

class UnixContractTest extends NetModContract {
    @Override
    protected NetMod netMod() {
        return new UnixNetMod();
    }
}
