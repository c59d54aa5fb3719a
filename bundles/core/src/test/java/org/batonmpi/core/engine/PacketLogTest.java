package org.batonmpi.core.engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.SplittableRandom;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.junit.jupiter.api.Test;

class PacketLogTest {
    private record Kept(long header, long envelope, byte[] payload) {}

    @Test
    void holdsWhatAQueueHolds() {
        for (int seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            PacketLog log = new PacketLog();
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
        PacketLog log = new PacketLog();
        assertThrows(DataException.class, () -> log.add(1, 2, closed, 0, 16));
        assertTrue(log.isEmpty());
    }
}
