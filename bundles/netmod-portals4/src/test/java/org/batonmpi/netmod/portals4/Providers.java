package org.batonmpi.netmod.portals4;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import org.batonmpi.provider.libportals.LibPortals;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.software.portals.SoftwarePortals;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;

/** The netmod as the tests set it up. */
final class Providers {
    private Providers() {}

    static NetMod software(Map<String, String> environment) {
        return new Portals4NetMod(new SoftwarePortals(null, environment), new LibPortals());
    }

    static Map<String, String> allLimitsAt(int limit) {
        String value = Integer.toString(limit);
        return Map.of(Limits.ENTRIES, value, Limits.LIST_SIZE, value, Limits.UNEXPECTED_HEADERS, value);
    }

    /** Returns the settings that choose libportals, or skips the test where it is not installed. */
    static Settings libportalsOrSkip() {
        Settings settings = Settings.ofProcess().with(Portals4Settings.PROVIDER, "libportals");
        NetModInfo info = software(Map.of()).describe(settings);
        assumeTrue(info.available(), () -> String.join("; ", info.notes()));
        return settings;
    }
}
