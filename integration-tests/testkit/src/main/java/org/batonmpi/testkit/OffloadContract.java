package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.netmod.MatchBits;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.testkit.Rig.Pair;
import org.junit.jupiter.api.Test;

/** The part of the contract suite about {@link Offload}. */
abstract class OffloadContract extends LifecycleContract {
    private static final int CONTEXT = 40;
    private static final int SOURCE = 3;
    private static final int MARGIN = 24;

    @Test
    void offersNoOffloadWhenItIsOff() throws IOException {
        try (Rig off = new Rig(this::netMod, settings().with(Setting.OFFLOAD, "off"))) {
            assertNull(off.pair().a().connection().offload());
        }
    }

    @Test
    void landsWholeMessagesInTheOldestLentReceive() throws IOException {
        try (Rig rig = offloading()) {
            Pair pair = pairWithOffload(rig);
            LentBuffer otherTag = new LentBuffer(pair.b(), 0, SOURCE, 8, 500);
            LentBuffer otherSource = new LentBuffer(pair.b(), 1, SOURCE + 1, 7, 500);
            List<LentBuffer> loans = List.of(
                    new LentBuffer(pair.b(), 2, SOURCE, 7, 500),
                    new LentBuffer(pair.b(), 3, Device.ANY, 7, 40),
                    new LentBuffer(pair.b(), 4, SOURCE, Device.ANY, 0),
                    new LentBuffer(pair.b(), 5, Device.ANY, Device.ANY, 64));
            List<Packet> sent = List.of(
                    whole(MatchBits.EAGER, CONTEXT, 7, 300),
                    whole(MatchBits.SYNC, CONTEXT, 7, 100),
                    whole(MatchBits.EAGER, CONTEXT, Integer.MAX_VALUE, 0),
                    whole(MatchBits.EAGER, CONTEXT, 7, 64),
                    whole(MatchBits.EAGER, CONTEXT, 7, 9));
            deliver(rig, pair, sent);
            assertEquals(Map.of(0, 2, 1, 3, 2, 4, 3, 5), pair.b().landings());
            for (int i = 0; i < loans.size(); i++) {
                loans.get(i).assertHolds(sent.get(i).payload());
            }
            assertTrue(otherTag.withdraw() && otherSource.withdraw());
            deliver(rig, pair, List.of(whole(MatchBits.EAGER, CONTEXT, 8, 50)));
            assertEquals(Map.of(), pair.b().landings());
            otherTag.assertHolds(new byte[0]);
            otherSource.assertHolds(new byte[0]);
        }
    }

    @Test
    void landsNothingElse() throws IOException {
        try (Rig rig = offloading()) {
            Pair pair = pairWithOffload(rig);
            LentBuffer loan = new LentBuffer(pair.b(), 0, Device.ANY, Device.ANY, 500);
            for (Packet packet : List.of(
                    packet(MatchBits.RTS, 32, CONTEXT, 1, 32),
                    packet(MatchBits.EAGER, 400, CONTEXT, 1, 128),
                    packet(MatchBits.RTS + 1, 16, CONTEXT, 1, 16),
                    whole(MatchBits.EAGER, CONTEXT + 1, 1, 16),
                    whole(MatchBits.EAGER, CONTEXT + (1 << 16), 1, 16),
                    whole(MatchBits.EAGER, CONTEXT + Integer.MIN_VALUE, 1, 16))) {
                deliver(rig, pair, List.of(packet));
                assertEquals(Map.of(), pair.b().landings(), packet.toString());
            }
            assertTrue(loan.withdraw());
            loan.assertHolds(new byte[0]);
        }
    }

    /** Plays the core: a message that has not landed takes the oldest receive, which must not have been filled. */
    @Test
    void letsNoMessageOvertakeOneThatCannotLand() throws IOException {
        try (Rig rig = offloading()) {
            Pair pair = pairWithOffload(rig);
            SplittableRandom random = new SplittableRandom(10);
            int landed = 0;
            for (int round = 0; round < 60; round++) {
                List<LentBuffer> loans = new ArrayList<>();
                List<Packet> sent = new ArrayList<>();
                for (int i = 0; i < 6; i++) {
                    loans.add(new LentBuffer(pair.b(), i, SOURCE, Device.ANY, 200));
                    sent.add(
                            random.nextInt(4) == 0
                                    ? packet(MatchBits.RTS, 0, CONTEXT, i, 32)
                                    : whole(MatchBits.EAGER, CONTEXT, i, random.nextInt(200)));
                }
                List<Integer> overtaken = new ArrayList<>();
                pair.b().beforePacket(place -> {
                    if (!loans.get(place).withdraw()) {
                        overtaken.add(place);
                    }
                });
                deliver(rig, pair, sent);
                assertEquals(List.of(), overtaken);
                for (int i = 0; i < sent.size(); i++) {
                    Integer loan = pair.b().landings().get(i);
                    assertTrue(loan == null || loan == i, "message " + i + " landed in receive " + loan);
                    loans.get(i)
                            .assertHolds(
                                    loan == null ? new byte[0] : sent.get(i).payload());
                }
                landed += pair.b().landings().size();
            }
            assertTrue(landed > 0, "nothing landed");
        }
    }

    @Test
    void matchesForEveryConnectionThatSharesItsList() throws IOException {
        try (Rig rig = offloading()) {
            Pair first = pairWithOffload(rig);
            Pair second =
                    warm(rig, rig.start(rig.connect(rig.open(true), first.b().rank())));
            assumeTrue(
                    first.b().connection().offload() == second.b().connection().offload(), "it has two lists");
            LentBuffer loan = new LentBuffer(first.b(), Offload.MAX_LOANS - 1, Device.ANY, 5, 100);
            Packet message = whole(MatchBits.EAGER, CONTEXT, 5, 77);
            deliver(rig, second, List.of(message));
            assertEquals(Map.of(0, Offload.MAX_LOANS - 1), second.b().landings());
            loan.assertHolds(message.payload());
            assertFalse(first.b().isBroken());
        }
    }

    private Rig offloading() {
        return new Rig(this::netMod, settings().with(Setting.OFFLOAD, "on"));
    }

    private static Pair pairWithOffload(Rig rig) throws IOException {
        Pair pair = rig.pair();
        assumeTrue(pair.b().connection().offload() != null, "the netmod offers no receive offload");
        return warm(rig, pair);
    }

    private static Pair warm(Rig rig, Pair pair) {
        rig.exchange(pair, 1);
        settle(rig, pair);
        return pair;
    }

    /** A netmod may let nothing land until earlier packets have been acknowledged. */
    private static void settle(Rig rig, Pair pair) {
        rig.pollUntil("the connection is flushed", pair.a()::isFlushed);
    }

    /** Sends packets at once, and checks that all are reported in order, with their words and lengths. */
    private static void deliver(Rig rig, Pair pair, List<Packet> sent) {
        End end = pair.b();
        end.landings().clear();
        sent.forEach(packet -> rig.send(pair.a(), packet, true));
        rig.pollUntil("the packets arrive", () -> end.packets().size() >= sent.size() || end.isBroken());
        List<Packet> expected = new ArrayList<>(sent);
        for (int place : end.landings().keySet()) {
            Packet packet = sent.get(place);
            expected.set(place, new Packet(packet.header(), packet.envelope(), new byte[packet.payload().length]));
        }
        rig.expect(end, expected);
        settle(rig, pair);
    }

    private static Packet whole(int type, int context, int tag, int length) {
        return packet(type, length, context, tag, length);
    }

    private static Packet packet(int type, int argument, int context, int tag, int length) {
        return new Packet(
                (long) argument << 32 | SOURCE << 8 | type,
                (long) context << 32 | tag,
                Packet.numbered(31L * tag + length, length).payload());
    }

    /** A lent receive, in the middle of zeroed memory. */
    private static final class LentBuffer {
        private final End end;
        private final Offload offload;
        private final int number;
        private final int capacity;
        private final MemorySegment memory;

        LentBuffer(End end, int number, int source, int tag, int capacity) {
            this.end = end;
            this.number = number;
            this.capacity = capacity;
            offload = Objects.requireNonNull(end.connection().offload());
            memory = Arena.ofAuto().allocate(capacity + 2L * MARGIN);
            Data data = new Data(memory, true, null);
            assertTrue(end.rank().locked(() -> offload.tryLend(number, CONTEXT, source, tag, data, MARGIN, capacity)));
        }

        boolean withdraw() {
            return end.rank().locked(() -> offload.withdraw(number));
        }

        void assertHolds(byte[] payload) {
            byte[] expected = new byte[capacity + 2 * MARGIN];
            System.arraycopy(payload, 0, expected, MARGIN, Math.min(payload.length, capacity));
            assertArrayEquals(expected, memory.toArray(ValueLayout.JAVA_BYTE), "receive " + number);
        }
    }
}
