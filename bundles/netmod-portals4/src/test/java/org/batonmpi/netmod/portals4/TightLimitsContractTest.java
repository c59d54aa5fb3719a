package org.batonmpi.netmod.portals4;

import java.util.Map;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.NetModContract;

/** The least that the netmod accepts: one header, and one entry to expose payloads with. */
class TightLimitsContractTest extends NetModContract {
    @Override
    protected NetMod netMod() {
        return Providers.software(Map.of(Limits.ENTRIES, "9", Limits.LIST_SIZE, "4", Limits.UNEXPECTED_HEADERS, "1"));
    }

    @Override
    protected Settings settings() {
        return Settings.defaults().with(Portals4Settings.ORIGIN_EVENTS, "8");
    }
}
