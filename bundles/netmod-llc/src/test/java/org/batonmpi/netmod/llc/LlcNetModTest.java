package org.batonmpi.netmod.llc;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import org.batonmpi.provider.libfabric.LibfabricProvider;
import org.batonmpi.provider.software.fabric.SoftwareFabricProvider;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;

class LlcNetModTest {
    private static Rig rig() {
        Settings settings = Settings.defaults().with("libfabric.library", "libfabric-absent.so");
        return new Rig(() -> new LlcNetMod(new SoftwareFabricProvider(), new LibfabricProvider()), settings);
    }

    @Test
    void queuesTheSolicitedSendsThatTheChannelRefuses() throws IOException {
        try (Rig rig = rig()) {
            Rig.Pair pair = rig.pair();
            Lmt out = pair.a().connection().lmt();
            Lmt in = pair.b().connection().lmt();
            int bytes = (int) out.thresholdBytes();
            assertEquals(12 << 10, bytes);
            byte[] sent = new byte[4 * bytes];
            byte[] received = new byte[sent.length];
            new SplittableRandom(1).nextBytes(sent);
            for (long transfer = 0; transfer < 4; transfer++) {
                long cookie = in.receive(transfer, Data.of(MemorySegment.ofArray(received)), transfer * bytes, bytes);
                out.send(transfer, cookie, Data.of(MemorySegment.ofArray(sent)), transfer * bytes, bytes);
            }
            assertEquals(3, pair.a().rank().counters().get("payloads.queued"));
            rig.pollUntil("every payload arrives", () -> pair.b().payloads().size() == 4);
            assertEquals(List.of(0L, 1L, 2L, 3L), pair.b().payloads());
            assertEquals(4, pair.b().rank().counters().get("payloads.received"));
            assertArrayEquals(sent, received);
        }
    }
}
