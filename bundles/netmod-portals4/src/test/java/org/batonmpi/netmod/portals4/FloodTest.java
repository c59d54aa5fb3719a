package org.batonmpi.netmod.portals4;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.batonmpi.spi.Settings;
import org.batonmpi.testkit.End;
import org.batonmpi.testkit.Packet;
import org.batonmpi.testkit.Rank;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Several senders against one receiver whose limits are all 16. */
class FloodTest {
    private static final int SENDERS = 4;

    private Rig rig = new Rig(() -> Providers.software(Providers.allLimitsAt(16)), Settings.defaults());
    private final List<Flow> flows = new ArrayList<>();
    private Rank receiver;

    private record Flow(End from, End to, List<Packet> sent) {
        /** Sends up to that many, without polling. */
        void burst(int count) {
            for (int i = 0; i < count; i++) {
                long number = from.rank().host().self().rank() * 1_000_000L + sent.size();
                Packet packet = Packet.numbered(number, sent.size() % 50 == 49 ? 5000 : sent.size() % 70);
                if (from.trySend(packet, false)) {
                    sent.add(packet);
                }
            }
        }
    }

    @BeforeEach
    void connect() throws IOException {
        receiver = rig.open(true);
        for (int i = 0; i < SENDERS; i++) {
            flows.add(flowFrom(rig.open(true)));
        }
    }

    @AfterEach
    void close() throws IOException {
        rig.close();
    }

    @Test
    void losesAndReordersNothing() {
        rig.pollUntil("all is sent", () -> {
            flows.forEach(flow -> flow.burst(100));
            return flows.stream().allMatch(flow -> flow.sent.size() >= 3000);
        });
        expectAll();
        assertTrue(receiver.counters().get("portals.disabled") > 10);
        for (Flow flow : flows) {
            assertTrue(flow.from.rank().counters().get("retransmissions") > 0);
        }
        assertEquals(0, receiver.counters().get("events.unexpected"));
    }

    @Test
    void aPeerThatSwapsAwayDuringAPauseDoesNotStallIt() {
        Flow leaving = flows.removeLast();
        pauseWithoutAnswerFrom(leaving);
        leaving.from.close();
        expectAll();
    }

    @Test
    void closingTheConnectionOfASilentPeerEndsThePause() {
        Flow silent = flows.removeLast();
        pauseWithoutAnswerFrom(silent);
        silent.to.close();
        pollOnly(flows, () -> flows.stream().allMatch(flow -> flow.to.packets().size() == flow.sent.size()));
        expectAll();
    }

    @Test
    void aStoppedPeerHoldsUpAPauseOnlyForTheLinkTimeout() {
        Flow stopped = flows.removeLast();
        pauseWithoutAnswerFrom(stopped);
        pollOnly(flows, () -> flows.stream().allMatch(flow -> flow.to.packets().size() == flow.sent.size()));
        assertTrue(stopped.to.isBroken());
        assertTrue(flows.stream().noneMatch(flow -> flow.to.isBroken()));
        expectAll();
    }

    @Test
    void stoppedPeersKeepTheCreditsOnlyForTheLinkTimeout() throws IOException {
        rig.close();
        flows.clear();
        rig = new Rig(
                () -> Providers.software(Map.of()), Settings.defaults().with(Portals4Settings.ORIGIN_EVENTS, "16"));
        connect();
        Flow running = flows.removeLast();
        rig.exchange(new Rig.Pair(running.from, running.to), 1);
        flows.forEach(flow -> rig.exchange(new Rig.Pair(flow.from, flow.to), 1));
        rig.pollAWhile();
        for (Flow stopped : flows) {
            new Flow(stopped.to, stopped.from, new ArrayList<>()).burst(200);
        }
        Flow back = new Flow(running.to, running.from, new ArrayList<>());
        back.burst(1);
        pollOnly(List.of(running), countdown());
        assertEquals(List.of(), back.to.packets(), "the stopped peers have every credit");
        pollOnly(List.of(running), () -> back.to.packets().size() == 1);
        assertTrue(flows.getFirst().to.isBroken());
        assertFalse(running.to.isBroken());
    }

    @Test
    void aConnectionMadeDuringAPauseJoinsIt() throws IOException {
        Flow old = flows.removeLast();
        pauseWithoutAnswerFrom(old);
        Rig.Lines lines = Rig.lines();
        Rank sender = flows.getFirst().from.rank();
        Future<End> near = Rig.inBackground(() -> Rig.connect(sender, receiver.asRemote(true), lines.a()));
        Rig.Pair pair = new Rig.Pair(Rig.connect(receiver, sender.asRemote(false), lines.b()), Rig.join(near));
        rig.start(pair);
        Flow late = new Flow(pair.b(), pair.a(), new ArrayList<>());
        late.burst(100);
        flows.add(late);
        pollOnly(flows, countdown());
        assertEquals(List.of(), late.to.packets(), "the portal is still disabled");
        flows.add(old);
        expectAll();
    }

    @Test
    void whatTheReceiverLacksCanBeRecoveredDuringAPause() {
        Flow broken = flows.getFirst();
        pauseWithoutAnswerFrom(flows.removeLast());
        List<Packet> kept = new ArrayList<>();
        broken.from
                .connection()
                .retention()
                .recover((header, envelope, payload, offset, length) ->
                        kept.add(Packet.copyOf(header, envelope, payload, offset, length)));
        assertEquals(broken.sent.subList(broken.sent.size() - kept.size(), broken.sent.size()), kept);
        assertTrue(kept.size() + broken.to.packets().size() >= broken.sent.size());
    }

    /** Disables the data portal, and shows that it stays so while one peer is not polled. */
    private void pauseWithoutAnswerFrom(Flow silent) {
        rig.exchange(new Rig.Pair(silent.from, silent.to), 1);
        flows.forEach(flow -> flow.burst(100));
        pollOnly(flows, countdown());
        assertEquals(1, receiver.counters().get("portals.disabled"));
        for (Flow flow : flows) {
            assertTrue(flow.to.packets().size() < flow.sent.size());
        }
    }

    private void pollOnly(List<Flow> polled, BooleanSupplier until) {
        long deadlineNs = System.nanoTime() + Rig.PATIENCE.toNanos();
        while (!until.getAsBoolean()) {
            assertTrue(System.nanoTime() - deadlineNs < 0, "the pause has stalled");
            receiver.poll();
            polled.forEach(flow -> flow.from.rank().poll());
        }
    }

    private static BooleanSupplier countdown() {
        AtomicInteger polls = new AtomicInteger(500);
        return () -> polls.decrementAndGet() < 0;
    }

    private Flow flowFrom(Rank sender) throws IOException {
        Rig.Pair pair = rig.start(rig.connect(sender, receiver));
        return new Flow(pair.a(), pair.b(), new ArrayList<>());
    }

    private void expectAll() {
        flows.forEach(flow -> rig.expect(flow.to, flow.sent));
    }
}
