package org.batonmpi.netmod.portals4;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.software.portals.SoftwarePortals;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.Packet;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;

class Portals4NetModTest {
    @Test
    void sendsEachSizeByItsTier() throws IOException {
        try (Rig rig = new Rig(() -> Providers.software(Map.of()), Settings.defaults())) {
            Rig.Pair pair = rig.pair();
            List<Packet> sent = List.of(Packet.numbered(1, 0), Packet.numbered(2, 256), Packet.numbered(3, 257));
            sent.forEach(packet -> rig.send(pair.a(), packet, false));
            rig.expect(pair.b(), sent);
            Map<String, Long> counters = pair.a().rank().counters();
            for (String tier : List.of("zero", "short", "medium")) {
                assertEquals(1, counters.get("sends." + tier), tier);
            }
        }
    }

    @Test
    void anUnexpectedEventBreaksOnlyItsConnection() throws IOException {
        try (Rig rig = new Rig(() -> Providers.software(Map.of()), Settings.defaults())) {
            Rig.Pair bad = rig.pair();
            Rig.Pair good = rig.start(rig.connect(bad.a().rank(), bad.b().rank()));
            // The receiver never asked for this payload.
            bad.a().connection().lmt().send(7, 0, Data.of(MemorySegment.ofArray(new byte[64])), 0, 64);
            rig.pollUntil("both ends break", () -> bad.a().isBroken() && bad.b().isBroken());
            assertEquals(1, bad.b().rank().counters().get("events.unexpected"));
            assertFalse(bad.a().trySend(Packet.numbered(0, 8), false));
            rig.exchange(good, 1);
        }
    }

    @Test
    void namesWhatIsWrongWithItsLimits() {
        assertRefused(Map.of(Limits.ENTRIES, "8"), Settings.defaults(), "PTL_LIM_MAX_ENTRIES is 8");
        assertRefused(Map.of(Limits.LIST_SIZE, " 3\r"), Settings.defaults(), "PTL_LIM_MAX_LIST_SIZE is 3");
        assertRefused(Map.of(Limits.UNEXPECTED_HEADERS, "many"), Settings.defaults(), "HEADERS is 'many'");
        assertRefused(Map.of(Limits.UNEXPECTED_HEADERS, "0"), Settings.defaults(), "HEADERS is '0'");
        assertRefused(Map.of(), Settings.defaults().with(Portals4Settings.ORIGIN_EVENTS, "1"), "origin.events is 1");
    }

    @Test
    void saysWhyAProviderIsUnavailable() {
        Settings settings = Settings.defaults()
                .with(Portals4Settings.PROVIDER, "LibPortals")
                .with("libportals.library", "libno-such-portals.so");
        assertRefused(Map.of(), settings, "libno-such-portals.so");
        assertFalse(Providers.software(Map.of()).describe(settings).available());

        NetMod alone = new Portals4NetMod(new SoftwarePortals(), null);
        assertEquals(NetMod.UNREACHABLE, alone.estimateCost(true, settings));
        assertEquals(
                List.of("the bundle of the libportals provider is not active"),
                alone.describe(settings).notes());
    }

    private static void assertRefused(Map<String, String> environment, Settings settings, String expected) {
        Rig rig = new Rig(() -> Providers.software(environment), settings);
        String message = assertThrows(IOException.class, () -> rig.open(true)).getMessage();
        assertTrue(message.contains(expected), message);
    }
}
