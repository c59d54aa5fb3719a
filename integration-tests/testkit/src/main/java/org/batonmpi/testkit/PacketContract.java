package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.testkit.Rig.Pair;
import org.junit.jupiter.api.Test;

/** The contract of the packet stream. */
abstract class PacketContract extends ContractBase {
    @Test
    void deliversEverySizeIntact() throws IOException {
        Pair pair = rig().pair();
        int max = pair.a().maxPayload();
        assertTrue(max >= 1024 && max % 64 == 0, "maxPayload is " + max);
        assertFalse(pair.a().rank().locked(pair.a().connection()::provider).isBlank());
        List<Packet> sent = new ArrayList<>();
        IntStream.rangeClosed(0, 200).forEach(length -> sent.add(Packet.numbered(length, length)));
        for (int size = 256; size < max; size *= 2) {
            IntStream.of(size - 1, size, size + 1).forEach(length -> sent.add(Packet.numbered(length, length)));
        }
        sent.addAll(List.of(Packet.numbered(1, max - 1), Packet.numbered(2, max)));
        sent.addAll(List.of(new Packet(0, 0, new byte[0]), new Packet(-1, -1, new byte[8])));
        sent.forEach(packet -> rig().send(pair.a(), packet, false));
        rig().expect(pair.b(), sent);
        assertEquals(max, pair.a().maxPayload());
    }

    @Test
    void keepsOrderBothWaysWhateverTheReceiverHints() throws IOException {
        Pair pair = rig().pair();
        List<Packet> there = mixed(1, 3000, pair.a().maxPayload());
        List<Packet> back = mixed(2, 3000, pair.b().maxPayload());
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < there.size(); i++) {
            pair.a().wantMore(random.nextBoolean());
            pair.b().wantMore(random.nextBoolean());
            rig().send(pair.a(), there.get(i), random.nextBoolean());
            rig().send(pair.b(), back.get(i), random.nextBoolean());
        }
        rig().expect(pair.b(), there);
        rig().expect(pair.a(), back);
    }

    @Test
    void sendsWhatWasHeldBackAtTheNextPoll() throws IOException {
        Pair pair = rig().pair();
        rig().send(pair.a(), Packet.numbered(1, 8), true);
        rig().expect(pair.b(), List.of(Packet.numbered(1, 8)));
    }

    @Test
    void needsNoPollToSendWithoutMore() throws IOException {
        Pair pair = rig().pair();
        rig().exchange(pair, 0);
        rig().pollAWhile();
        List<Packet> sent = List.of(Packet.numbered(1, 8), Packet.numbered(2, 8));
        rig().send(pair.a(), sent.get(0), true);
        rig().send(pair.a(), sent.get(1), false);
        pair.b().rank().sleepUntil(() -> pair.b().packets().size() == 2);
        rig().expect(pair.b(), sent);
    }

    @Test
    void keepsWhatArrivesBeforeStart() throws IOException {
        Pair pair = rig().connect(rig().open(true), rig().open(true));
        pair.a().start();
        List<Packet> sent = mixed(4, 5, 1024);
        sent.forEach(packet -> rig().send(pair.a(), packet, false));
        rig().pollAWhile();
        pair.b().start();
        rig().expect(pair.b(), sent);
    }

    @Test
    void refusesWhenFullAndLosesNothing() throws IOException {
        Pair pair = rig().pair();
        rig().exchange(pair, 0);
        for (int length : new int[] {pair.a().maxPayload(), 1000}) {
            rig().expect(pair.b(), fill(pair.a(), length));
            rig().exchange(pair, length);
        }
    }

    @Test
    void sendsFromNativeAndNoncontiguousData() throws IOException {
        Pair pair = rig().pair();
        for (int length : new int[] {8, 1000, pair.a().maxPayload()}) {
            Packet packet = Packet.numbered(length, length);
            MemorySegment bytes = Arena.ofAuto().allocate(length + 64L);
            MemorySegment.copy(MemorySegment.ofArray(packet.payload()), 0, bytes, 64, length);
            Data gathered = new Data() {
                @Override
                protected void gather(long position, MemorySegment target, long targetOffset, long count) {
                    MemorySegment.copy(bytes, position, target, targetOffset, count);
                }
            };
            for (Data data : List.of(gathered, Data.of(bytes), new Data(bytes, true, null))) {
                rig().pollUntil("there is room", () -> trySend(pair.a(), packet, data, 64));
            }
            bytes.fill((byte) 0);
            rig().expect(pair.b(), List.of(packet, packet, packet));
        }
    }

    @Test
    void isUnharmedByUnusableData() throws IOException {
        Pair pair = rig().pair();
        Data gone;
        try (Arena arena = Arena.ofShared()) {
            gone = Data.of(arena.allocate(pair.a().maxPayload()));
        }
        // Often enough to use up a pool that would lose a buffer each time.
        for (int i = 0; i < 1200; i++) {
            Packet packet = new Packet(i, i, new byte[i % 2 == 0 ? 8 : pair.a().maxPayload()]);
            assertThrows(
                    DataException.class,
                    () -> rig().pollUntil("there is room", () -> trySend(pair.a(), packet, gone, 0)));
        }
        rig().exchange(pair, 1);
    }

    @Test
    void worksOnInterruptedAndVirtualThreads() throws IOException {
        Pair pair = rig().pair();
        Callable<Boolean> interrupted = () -> {
            Thread.currentThread().interrupt();
            rig().exchange(pair, 1);
            pair.a().rank().locked(pair.a().rank().endpoint()::arm);
            rig().pollAWhile();
            rig().exchange(pair, 2);
            return Thread.interrupted();
        };
        assertTrue(Rig.join(Rig.inBackground(interrupted)), "the interrupt flag is kept");
        FutureTask<Boolean> virtual = new FutureTask<>(interrupted);
        Thread.startVirtualThread(virtual);
        assertTrue(Rig.join(virtual), "the interrupt flag is kept");
    }

    @Test
    void reportsWorkOnlyWhenThereIsSome() throws IOException {
        Pair pair = rig().pair();
        rig().send(pair.a(), Packet.numbered(1, 8), false);
        int work = 0;
        for (long endNs = System.nanoTime() + Rig.PATIENCE.toNanos();
                pair.b().packets().isEmpty() && System.nanoTime() - endNs < 0; ) {
            pair.a().rank().poll();
            work = pair.b().rank().poll();
        }
        assertTrue(work > 0, "the poll that delivered a packet returned " + work);
        rig().pollUntil("the endpoints are idle", () -> IntStream.range(0, 100).allMatch(i -> rig().poll() == 0));
        Rank idle = pair.b().rank();
        rig().pollUntil("arm allows sleep", () -> idle.locked(idle.endpoint()::arm) > 0);
        idle.counters().forEach((name, value) -> assertTrue(!name.isBlank() && value >= 0, name));
    }

    @Test
    void wakesASleeperForEachPacket() throws IOException {
        Pair pair = rig().pair();
        int rounds = 60;
        Future<?> echo = Rig.inBackground(() -> {
            for (int i = 0; i < rounds; i++) {
                answer(pair.b(), i + 1, Packet.numbered(i, 8));
            }
            return 0;
        });
        for (int i = 0; i < rounds; i++) {
            // Some packets find the peer awake, some dozing, and some long asleep.
            LockSupport.parkNanos(i % 10 == 0 ? 5_000_000 : i % 10 * 50_000);
            answer(pair.a(), i, Packet.numbered(i, 8));
        }
        pair.a().rank().sleepUntil(() -> pair.a().packets().size() == rounds);
        Rig.join(echo);
        assertEquals(pair.a().packets(), pair.b().packets());
    }

    @Test
    void drainsABacklogWhileTheSenderSleeps() throws IOException {
        Pair pair = rig().pair();
        rig().exchange(pair, 0);
        List<Packet> sent = fill(pair.a(), pair.a().maxPayload());
        Future<?> reader = Rig.inBackground(() -> {
            LockSupport.parkNanos(20_000_000);
            answer(pair.b(), sent.size(), Packet.numbered(0, 0));
            return 0;
        });
        pair.a().rank().sleepUntil(() -> !pair.a().packets().isEmpty());
        Rig.join(reader);
        rig().expect(pair.b(), sent);
    }

    /** Sleeps until so many packets have come, and then sends one. */
    private static void answer(End end, int awaited, Packet packet) throws IOException {
        end.rank().sleepUntil(() -> end.packets().size() >= awaited);
        while (!end.trySend(packet, false)) {
            end.rank().poll();
        }
        end.rank().poll();
    }

    private static boolean trySend(End from, Packet packet, Data data, long offset) {
        int length = packet.payload().length;
        return from.rank()
                .locked(() ->
                        from.connection().trySend(packet.header(), packet.envelope(), data, offset, length, false));
    }
}
