package org.batonmpi.netmod.llc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import org.batonmpi.provider.libfabric.LibfabricProvider;
import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.spi.Settings;
import org.batonmpi.testkit.End;
import org.batonmpi.testkit.Packet;
import org.batonmpi.testkit.Rank;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;

class LlcNetModTest {
    private static Rig rig() {
        Settings settings = Settings.defaults().with("libfabric.library", "libfabric-absent.so");
        return new Rig(() -> new LlcNetMod(new SoftwareFabricProvider(), new LibfabricProvider()), settings);
    }

    @Test
    void putsItsRankInTheStoreOrElseInTheCard() throws IOException {
        try (Rig rig = rig()) {
            Rank early = rig.open(true);
            Rank late = rig.open(false);
            assertEquals(4, late.host().lookup(0, LlcEndpoint.RANK_KEY).length);
            assertThrows(IOException.class, () -> early.host().lookup(1, LlcEndpoint.RANK_KEY));
            assertEquals(early.endpoint().card().length + 4, late.endpoint().card().length);
        }
    }

    @Test
    void refusesAnEndpointOtherThanTheOneOnTheCard() throws IOException {
        try (Rig rig = rig()) {
            Rank a = rig.open(false);
            Rank b = rig.open(false);
            Rank stale = rig.open(false);
            Rig.Lines lines = Rig.lines();
            Future<End> other = Rig.inBackground(() -> Rig.connect(b, a.asRemote(false), lines.b()));
            IOException refusal =
                    assertThrows(IOException.class, () -> Rig.connect(a, stale.asRemote(true), lines.a()));
            assertTrue(refusal.getMessage().contains("has LLC rank"), refusal::getMessage);
            assertThrows(IOException.class, () -> Rig.join(other));
        }
    }

    @Test
    void parksRefusedPacketsAndDrainsThemBeforeItIsFlushed() throws IOException {
        try (Rig rig = rig()) {
            Rig.Pair pair = rig.pair();
            List<Packet> sent = new ArrayList<>();
            SplittableRandom random = new SplittableRandom(1);
            for (Packet next = Packet.numbered(0, 0);
                    pair.a().trySend(next, false);
                    next = Packet.numbered(sent.size(), random.nextInt(300))) {
                sent.add(next);
            }
            assertTrue(pair.a().rank().counters().get("parked") > 50);
            assertFalse(pair.a().isFlushed());
            rig.pollUntil("the queue drains", pair.a()::isFlushed);
            pair.a().close();
            rig.expect(pair.b(), sent);
        }
    }
}
