package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.batonmpi.spi.netmod.Remote;
import org.batonmpi.testkit.Rig.Pair;
import org.junit.jupiter.api.Test;

/** The contract of opening, connecting and closing. */
abstract class LifecycleContract extends PacketContract {
    @Test
    void describesItselfAndItsCost() throws IOException {
        Rank a = rig().open(true);
        Rank b = rig().open(true);
        NetMod netMod = a.netMod();
        assertFalse(netMod.name().isBlank());
        assertEquals(netMod.name().toLowerCase(Locale.ROOT), netMod.name());
        NetModInfo info = netMod.describe(settings());
        assertTrue(info.available(), info::toString);
        assertFalse(info.provider().isBlank());
        int cost = a.endpoint().cost(b.asRemote(true));
        assertTrue(cost > 0 && cost < NetMod.UNREACHABLE, "the cost is " + cost);
        assertTrue(netMod.estimateCost(true, settings()) <= cost, "the estimate is the lowest that the cost can be");
        Remote far = new Remote(b.host().self(), false, true, b.endpoint().card());
        assertTrue(netMod.estimateCost(false, settings()) <= a.endpoint().cost(far));
        assertEquals(a.endpoint().connectsInBulk(), b.endpoint().connectsInBulk());
    }

    @Test
    void cannotReachAnotherWireVersion() throws IOException {
        Rank a = rig().open(true);
        byte[] card = a.endpoint().card().clone();
        assertTrue(card.length > 0, "a card has at least a wire version");
        for (int i = 0; i < card.length; i++) {
            card[i] = (byte) ~card[i];
        }
        ProcessId peer = new ProcessId(a.host().self().job(), 1);
        assertEquals(NetMod.UNREACHABLE, a.endpoint().cost(new Remote(peer, true, true, card)));
    }

    @Test
    void connectsWhenItIsTooLateToPublish() throws IOException {
        Rank early = rig().open(true);
        Rank late = rig().open(false);
        rig().exchange(rig().start(rig().connect(late, early)), 1);
        rig().exchange(rig().start(rig().connect(late, rig().open(false))), 2);
    }

    @Test
    void keepsManyConnectionsApart() throws IOException {
        Rank hub = rig().open(true);
        Rank twice = rig().open(true);
        List<Pair> pairs = new ArrayList<>();
        for (Rank peer : List.of(twice, twice, rig().open(true), rig().open(true))) {
            pairs.add(rig().start(pairs.size() % 2 == 0 ? rig().connect(hub, peer) : rig().connect(peer, hub)));
        }
        for (int round = 0; round < 50; round++) {
            for (int i = 0; i < pairs.size(); i++) {
                rig().send(pairs.get(i).a(), Packet.numbered(i * 1000L + round, 200), true);
                rig().send(pairs.get(i).b(), Packet.numbered(i * 1000L + round, 200), true);
            }
        }
        for (int i = 0; i < pairs.size(); i++) {
            long first = i * 1000L;
            List<Packet> sent = IntStream.range(0, 50)
                    .mapToObj(round -> Packet.numbered(first + round, 200))
                    .toList();
            rig().expect(pairs.get(i).a(), sent);
            rig().expect(pairs.get(i).b(), sent);
        }
        Pair retired = pairs.removeFirst();
        retired.a().close();
        rig().pollUntil("the peer hears of the close", retired.b()::isBroken);
        retired.b().close();
        pairs.forEach(pair -> rig().exchange(pair, 7));
    }

    @Test
    void servesEveryPeerWhileOneFloods() throws IOException {
        Pair loud = rig().pair();
        Rank hub = loud.b().rank();
        Pair quiet = rig().start(rig().connect(rig().open(true), hub));
        rig().send(quiet.a(), Packet.numbered(0, 8), false);
        rig().pollUntil("the quiet peer's packet arrives", () -> {
            loud.b().packets().clear();
            for (int i = 0; i < 200; i++) {
                loud.a().trySend(Packet.numbered(i, 8), true);
            }
            return !quiet.b().packets().isEmpty();
        });
    }

    @Test
    void deliversWhatWasFlushedAndThenBreaks() throws IOException {
        Pair pair = rig().pair();
        rig().exchange(pair, 0);
        List<Packet> sent = fill(pair.a(), pair.a().maxPayload());
        rig().pollUntil("the sender is flushed", pair.a()::isFlushed);
        // The closing side leaves input unread, and is sent more afterwards.
        pair.b().trySend(Packet.numbered(0, 8), false);
        pair.a().close();
        pair.b().trySend(Packet.numbered(1, 8), false);
        rig().pollUntil("the peer hears of the close", pair.b()::isBroken);
        rig().expect(pair.b(), sent);
        assertFalse(pair.b().trySend(Packet.numbered(2, 8), false), "a broken connection refuses packets");
        rig().pollAWhile();
    }

    @Test
    void wakesASleeperWhenThePeerCloses() throws IOException {
        Pair pair = rig().pair();
        rig().exchange(pair, 0);
        Future<?> sleeper = Rig.inBackground(() -> {
            pair.b().rank().sleepUntil(pair.b()::isBroken);
            return 0;
        });
        LockSupport.parkNanos(20_000_000);
        pair.a().close();
        pair.a().rank().host().runDeferred();
        Rig.join(sleeper);
    }

    @Test
    void deliversNothingAfterClose() throws IOException {
        Pair pair = rig().pair();
        Pair other = rig().start(rig().connect(pair.a().rank(), pair.b().rank()));
        rig().send(pair.a(), Packet.numbered(1, 8), false);
        pair.b().close();
        pair.a().trySend(Packet.numbered(2, 1000), false);
        rig().pollUntil("the peer hears of the close", pair.a()::isBroken);
        rig().exchange(other, 3);
        assertEquals(List.of(), pair.b().packets());
    }

    @Test
    void closesWithoutHavingStarted() throws IOException {
        Pair pair = rig().connect(rig().open(true), rig().open(true));
        pair.a().close();
        pair.b().start();
        rig().pollUntil("the peer hears of the close", pair.b()::isBroken);
    }

    @Test
    void failsOrBreaksWhenThePeerLeavesDuringConnect() throws IOException {
        Rank a = rig().open(true);
        Rank b = rig().open(true);
        for (boolean dials : new boolean[] {true, false}) {
            abandon(a, b, dials);
        }
        rig().exchange(rig().start(rig().connect(a, b)), 1);
    }

    @Test
    void leavesNothingBehind() throws IOException {
        Footprint before = null;
        for (int round = 0; round < 5; round++) {
            Pair pair = rig().pair();
            rig().exchange(pair, round);
            abandon(pair.a().rank(), pair.b().rank(), true);
            rig().connect(pair.a().rank(), pair.b().rank());
            closeRig();
            // The first round may load libraries, which stay.
            before = before == null ? Footprint.take() : before;
        }
        Objects.requireNonNull(before).awaitNoGrowth();
    }

    private void abandon(Rank stays, Rank leaves, boolean dials) throws IOException {
        Rig.Lines lines = Rig.lines();
        lines.b().close();
        End end;
        try {
            end = Rig.connect(stays, leaves.asRemote(dials), lines.a());
        } catch (IOException e) {
            assertNotNull(e.getMessage(), "the exception says why");
            return;
        }
        end.start();
        rig().pollUntil("the connection breaks", end::isBroken);
        end.close();
    }
}
