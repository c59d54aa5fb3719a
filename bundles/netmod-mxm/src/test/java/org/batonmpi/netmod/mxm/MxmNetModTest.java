package org.batonmpi.netmod.mxm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.batonmpi.fabric.port.NativeFabric;
import org.batonmpi.fabric.port.NativePort;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricProvider;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.provider.ucx.UcxProvider;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.batonmpi.spi.netmod.Remote;
import org.batonmpi.testkit.End;
import org.batonmpi.testkit.Installed;
import org.batonmpi.testkit.Packet;
import org.batonmpi.testkit.Rank;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;

class MxmNetModTest {
    private static final Settings MISSING =
            Settings.defaults().with(Setting.NETMOD, "mxm").with("ucx.library", "libucp-absent.so");

    private static NetMod mxm() {
        return new MxmNetMod(new SoftwareFabricProvider(), new UcxProvider());
    }

    private static String providerOf(Rig rig) throws IOException {
        Rig.Pair pair = rig.pair();
        rig.exchange(pair, 1);
        return pair.a().connection().provider();
    }

    private static Settings withUcx() {
        Settings settings = Settings.ofProcess().with(Setting.NETMOD, "mxm");
        NetModInfo info = mxm().describe(settings.with(MxmSettings.PROVIDER, "ucx"));
        Installed.require(info.available(), info.notes().toString());
        return settings;
    }

    @Test
    void prefersUcxButNotItsTcp() throws IOException {
        try (Rig rig = new Rig(MxmNetModTest::mxm, withUcx())) {
            assertTrue(providerOf(rig).matches("UCX .* over shared memory"));
            Rank a = rig.open(true);
            Rank b = rig.open(true);
            Rig.Lines lines = Rig.lines();
            Future<End> far = Rig.inBackground(() -> Rig.connect(b, elsewhere(a, false), lines.b()));
            String provider =
                    Rig.connect(a, elsewhere(b, true), lines.a()).connection().provider();
            Rig.join(far);
            assertTrue(provider.matches("software fabric over TCP|UCX .* over RDMA"), provider);
        }
    }

    @Test
    void usesUcxsSharedMemoryOnlyWhenTheUserNamesTheNetModOrTheLibrary() throws IOException {
        Settings unnamed = withUcx().with(Setting.NETMOD, "auto");
        try (Rig rig = new Rig(MxmNetModTest::mxm, unnamed)) {
            String provider = providerOf(rig);
            assertTrue(provider.matches("software fabric over shared memory|UCX .* over RDMA"), provider);
        }
        assertTrue(mxm().describe(unnamed).notes().toString().contains("needs --netmod mxm or --mxm-provider ucx"));
        try (Rig rig = new Rig(MxmNetModTest::mxm, unnamed.with(MxmSettings.PROVIDER, "ucx"))) {
            assertTrue(providerOf(rig).matches("UCX .* over shared memory"));
        }
    }

    @Test
    void deliversNothingAfterAPacketWhoseDeliveryThrewInsideAnUpcall() throws IOException {
        try (Rig rig = new Rig(MxmNetModTest::mxm, withUcx())) {
            Rig.Pair pair = rig.pair();
            AtomicInteger calls = new AtomicInteger();
            pair.b().beforePacket(place -> {
                if (calls.incrementAndGet() == 3) {
                    throw new OutOfMemoryError("the third packet");
                }
            });
            List<Packet> sent =
                    IntStream.range(0, 8).mapToObj(i -> Packet.numbered(i, 8)).toList();
            sent.forEach(packet -> assertTrue(pair.a().trySend(packet, false)));
            rig.pollUntil("the receiver breaks", pair.b()::isBroken);
            assertEquals(sent.subList(0, 2), pair.b().packets());
            String reason = pair.b().brokenBecause();
            assertTrue(reason.contains("OutOfMemoryError: the third packet"), reason);
        }
    }

    private static Remote elsewhere(Rank rank, boolean dialled) {
        return new Remote(rank.host().self(), false, dialled, rank.endpoint().card());
    }

    @Test
    void takesWhatBothRanksHave() throws IOException {
        Iterator<NetMod> netMods = List.of(mxm(), new MxmNetMod(new SoftwareFabricProvider(), null))
                .iterator();
        try (Rig rig = new Rig(netMods::next, withUcx())) {
            assertEquals("software fabric over shared memory", providerOf(rig));
        }
    }

    @Test
    void fallsBackOnBothSidesWhenTheLibraryFailsOnOne() throws IOException {
        FabricProvider onNoDevice = new FabricProvider() {
            @Override
            public String probe(Settings settings, Medium medium) {
                return "a library";
            }

            @Override
            public Fabric open(EndpointHost host, Medium medium) throws IOException {
                NativePort.PortFactory opener = events -> {
                    throw new IOException("the device is on fire");
                };
                return NativeFabric.open(host, medium, opener, "a library", List.of());
            }
        };
        Iterator<NetMod> netMods = List.of(mxm(), new MxmNetMod(new SoftwareFabricProvider(), onNoDevice))
                .iterator();
        try (Rig rig = new Rig(netMods::next, withUcx())) {
            Rig.Pair pair = rig.pair();
            rig.exchange(pair, 1);
            String notices = pair.a().rank().host().notices().toString();
            assertTrue(notices.contains("using software fabric") && notices.contains("on fire"), notices);
        }
    }

    @Test
    void saysWhyALibraryIsNotUsed() throws IOException {
        NetModInfo info = mxm().describe(MISSING);
        assertTrue(info.available() && info.provider().startsWith("software"), info::toString);
        assertTrue(info.notes().toString().contains("libucp-absent.so was not found"), info::toString);
        NetModInfo wrong = mxm().describe(MISSING.with("ucx.library", "libm.so.6"));
        assertTrue(wrong.notes().toString().contains("libm.so.6 has no function"), wrong::toString);
        try (Rig rig = new Rig(MxmNetModTest::mxm, MISSING)) {
            assertEquals("software fabric over shared memory", providerOf(rig));
        }
    }

    @Test
    void isUnavailableWhenTheLibraryAskedForIsMissing() {
        Settings settings = MISSING.with(MxmSettings.PROVIDER, "ucx");
        assertFalse(mxm().describe(settings).available());
        IOException refusal = assertThrows(IOException.class, () -> new Rig(MxmNetModTest::mxm, settings).open(true));
        assertTrue(refusal.getMessage().contains("libucp-absent.so"), refusal::getMessage);
    }

    @Test
    void takesItsThresholdAndBulkSettings() throws IOException {
        Settings settings = withUcx()
                .with(MxmSettings.THRESHOLD, "64k")
                .with(MxmSettings.BULK_CONNECT, "on")
                .with(MxmSettings.BULK_DISCONNECT, "on");
        try (Rig rig = new Rig(MxmNetModTest::mxm, settings)) {
            Rig.Pair first = rig.pair();
            Rank hub = first.a().rank();
            Rig.Pair second = rig.start(rig.connect(hub, rig.open(true)));
            assertTrue(hub.endpoint().connectsInBulk());
            assertEquals(65_536, first.a().connection().lmt().thresholdBytes());
            first.a().close();
            rig.pollUntil("the peer hears of the close", first.b()::isBroken);
            assertEquals(1, hub.counters().get("awaiting disconnect"));
            rig.exchange(second, 1);
            second.a().close();
            assertEquals(0, hub.counters().get("awaiting disconnect"));
        }
    }

    @Test
    void breaksAndSaysWhyWhenAPayloadIsTruncated() throws IOException {
        try (Rig rig = new Rig(MxmNetModTest::mxm, MISSING)) {
            Rig.Pair pair = rig.pair();
            Data data = Data.of(MemorySegment.ofArray(new byte[100]));
            long cookie = pair.b().connection().lmt().receive(1, data, 0, 99);
            pair.a().connection().lmt().send(1, cookie, data, 0, 100);
            rig.pollUntil("the receiver breaks", pair.b()::isBroken);
            assertEquals(List.of(), pair.b().payloads());
            assertTrue(pair.b().brokenBecause().contains("TRUNCATED"), pair.b().brokenBecause());
        }
    }
}
