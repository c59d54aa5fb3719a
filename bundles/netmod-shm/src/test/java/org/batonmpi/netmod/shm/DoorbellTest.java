package org.batonmpi.netmod.shm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.spi.Settings;
import org.batonmpi.testkit.End;
import org.batonmpi.testkit.Packet;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;

/** The sleeper and the sender race without a fence; a lost wake-up would leave one asleep for good. */
class DoorbellTest {
    @Test
    void losesNoWakeUpWhenBothSidesSleepAtOnce() throws IOException {
        try (Rig rig = new Rig(ShmNetMod::new, Settings.defaults())) {
            Rig.Pair pair = rig.pair();
            Future<?> peer = Rig.inBackground(() -> play(pair.b(), 1));
            play(pair.a(), 0);
            Rig.join(peer);
            assertTrue(pair.a().rank().counters().get("wakeups") > 0, "the peer did sleep");
        }
    }

    @Test
    void wakesARefusedSenderWhenThereIsRoom() throws IOException {
        try (Rig rig = new Rig(ShmNetMod::new, Settings.defaults())) {
            Rig.Pair pair = rig.pair();
            int count = 500;
            Packet packet = Packet.numbered(1, pair.a().maxPayload());
            Future<?> reader = Rig.inBackground(() -> {
                for (int read = 50; read <= count; read += 50) {
                    LockSupport.parkNanos(5_000_000);
                    int wanted = read;
                    pair.b().rank().sleepUntil(() -> pair.b().packets().size() >= wanted);
                }
                return 0;
            });
            for (int i = 0; i < count; i++) {
                AtomicBoolean sent = new AtomicBoolean();
                pair.a().rank().sleepUntil(() -> {
                    sent.set(sent.get() || pair.a().trySend(packet, false));
                    return sent.get();
                });
            }
            Rig.join(reader);
            assertTrue(pair.b().rank().counters().get("wakeups") > 0, "the sender did sleep");
        }
    }

    @Test
    void ringsNoBellForAPeerThatStaysAwake() throws IOException {
        try (Rig rig = new Rig(ShmNetMod::new, Settings.defaults())) {
            Rig.Pair pair = rig.pair();
            pair.b().rank().locked(pair.b().rank().endpoint()::arm);
            for (int i = 0; i < 1000; i++) {
                rig.exchange(pair, i);
            }
            assertEquals(1, pair.a().rank().counters().get("wakeups"));
        }
    }

    private static int play(End end, int ahead) throws IOException {
        SplittableRandom random = new SplittableRandom(ahead);
        for (int i = 0; i < 3000; i++) {
            int awaited = i + ahead;
            end.rank().sleepUntil(() -> end.packets().size() >= awaited);
            for (int spins = random.nextInt(100); spins > 0; spins--) {
                Thread.onSpinWait();
            }
            assertTrue(end.trySend(Packet.numbered(i, 8), false));
        }
        return 0;
    }
}
