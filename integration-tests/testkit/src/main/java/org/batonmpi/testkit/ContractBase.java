package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetMod;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** What the parts of the contract suite share. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ContractBase {
    /** More than any netmod may hold for a peer that reads nothing. */
    private static final long FLOOD_BYTES = 128 << 20;

    private @Nullable Rig rig;

    /** Returns the netmod under test. It is called once for each endpoint, and all endpoints are in this JVM. */
    protected abstract NetMod netMod();

    /** Returns the settings of every endpoint. */
    protected Settings settings() {
        return Settings.defaults();
    }

    /** Returns the running test's rig, which is closed after it. */
    protected final Rig rig() {
        if (rig == null) {
            rig = new Rig(this::netMod, settings());
        }
        return rig;
    }

    @AfterEach
    final void closeRig() throws IOException {
        Rig used = rig;
        rig = null;
        if (used != null) {
            used.close();
        }
    }

    /** Sends, polling only the sender, until the connection keeps refusing. Returns what it took. */
    static List<Packet> fill(End from, int length) {
        List<Packet> sent = new ArrayList<>();
        for (int refusals = 0; refusals < 20; ) {
            Packet packet = Packet.numbered(sent.size(), length);
            if (from.trySend(packet, true)) {
                sent.add(packet);
                refusals = 0;
                assertTrue(sent.size() * (length + 64L) < FLOOD_BYTES, "the connection never refuses a packet");
            } else {
                from.rank().poll();
                refusals++;
            }
        }
        return sent;
    }

    /** Returns packets of seeded sizes: mostly small, some up to the largest. */
    static List<Packet> mixed(long seed, int count, int maxPayload) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Packet> packets = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int bound = random.nextInt(40) == 0 ? maxPayload : random.nextBoolean() ? 64 : 1024;
            packets.add(Packet.numbered(random.nextLong(), random.nextInt(bound + 1)));
        }
        return packets;
    }
}
