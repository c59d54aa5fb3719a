package org.batonmpi.netmod.portals4;

import java.util.Map;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.NetModContract;
import org.junit.jupiter.api.BeforeEach;

class LibPortalsContractTest extends NetModContract {
    @BeforeEach
    void needsTheLibrary() {
        Providers.libportalsOrSkip();
    }

    @Override
    protected NetMod netMod() {
        return Providers.software(Map.of());
    }

    /** The reference library's UDP transport loses what does not fit a socket's buffer. */
    @Override
    protected Settings settings() {
        return Providers.libportalsOrSkip().with(Setting.PORTALS4_ORIGIN_EVENTS, "2");
    }
}
