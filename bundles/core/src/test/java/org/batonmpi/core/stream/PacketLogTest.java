package org.batonmpi.core.stream;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.batonmpi.core.device.Nowhere;
import org.batonmpi.core.progress.Timers;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.junit.jupiter.api.Test;

class PacketLogTest {
    private record Kept(long header, long envelope, byte[] payload) {}

    private final Nowhere nowhere = new Nowhere();
    private final ReplayBudget budget = new ReplayBudget(nowhere, new Timers(nowhere));

    @Test
    void logsStayWithinTheirBudgetAndGiveItBackWhenItIsShort() {
        nowhere.limitBytes = 4 << 20;
        ReplayBudget small = new ReplayBudget(nowhere, new Timers(nowhere));
        Data payload = Data.of(MemorySegment.ofArray(new byte[100_000]));
        List<PacketLog> logs =
                Stream.generate(() -> new PacketLog(small)).limit(20).toList();
        for (PacketLog log : logs) {
            while (log.tryReserve(100_000, 1 << 20)) {
                log.add(1, 2, payload, 0, 100_000);
            }
        }
        Map<String, Long> counters = new HashMap<>();
        small.count(counters);
        assertEquals(logs.size(), counters.get("replay.refusals"));
        assertTrue(
                counters.get("replay.bytes") > 500_000 && counters.get("replay.bytes") <= 1 << 20, counters::toString);

        for (PacketLog log : logs) {
            log.clear();
            log.shrink();
        }
        small.count(counters);
        assertEquals(0, counters.get("replay.bytes"));
    }

    @Test
    void holdsWhatAQueueHolds() {
        for (int seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            PacketLog log = new PacketLog(budget);
            Queue<Kept> model = new ArrayDeque<>();
            for (int step = 0; step < 200; step++) {
                int choice = random.nextInt(100);
                if (choice < 40 + seed % 20) {
                    byte[] bytes = new byte[3 + random.nextInt(1 << random.nextInt(13))];
                    random.nextBytes(bytes);
                    Kept kept =
                            new Kept(random.nextLong(), random.nextLong(), Arrays.copyOfRange(bytes, 3, bytes.length));
                    log.add(kept.header(), kept.envelope(), Data.of(MemorySegment.ofArray(bytes)), 3, bytes.length - 3);
                    model.add(kept);
                } else if (choice < 94 && model.poll() != null) {
                    log.removeFirst();
                } else if (choice < 99) {
                    log.shrink();
                } else {
                    log.clear();
                    model.clear();
                }
                assertHolds(model, log, "seed " + seed);
            }
        }
    }

    private static void assertHolds(Queue<Kept> model, PacketLog log, String seed) {
        int record = 0;
        for (Kept kept : model) {
            assertEquals(kept.header(), log.header(record), seed);
            assertEquals(kept.envelope(), log.envelope(record), seed);
            byte[] payload = new byte[log.length(record)];
            log.data().copyTo(log.payload(record), MemorySegment.ofArray(payload), 0, payload.length);
            assertArrayEquals(kept.payload(), payload, seed);
            record += log.size(record);
        }
        assertEquals(record, log.end(), seed);
        assertEquals(model.isEmpty(), log.isEmpty(), seed);
    }

    @Test
    void aClosedBufferAddsNothing() {
        Data closed;
        try (Arena arena = Arena.ofShared()) {
            closed = Data.of(arena.allocate(16));
        }
        PacketLog log = new PacketLog(budget);
        assertThrows(DataException.class, () -> log.add(1, 2, closed, 0, 16));
        assertTrue(log.isEmpty());
    }
}
