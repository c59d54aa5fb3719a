package org.batonmpi.netmod.shm;

import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.NetModContract;

class ShmContractTest extends NetModContract {
    @Override
    protected NetMod netMod() {
        return new ShmNetMod();
    }
}
