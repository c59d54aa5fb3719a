package org.batonmpi.netmod.tcp;

import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.NetModContract;

class TcpContractTest extends NetModContract {
    @Override
    protected NetMod netMod() {
        return new TcpNetMod();
    }
}
