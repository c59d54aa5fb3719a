package org.batonmpi.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.PacketSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ring against a model, and under two real threads, where a missing ordering shows as a torn or stale packet. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RingTest {
    private static final RingLayout TINY = new RingLayout(RingReader.BATCH, 8 << 10);

    /** One direction. Every word of packet n follows from n, so that a stale word from an earlier lap is seen. */
    private static final class Ring implements PacketSink {
        final RingWriter writer;
        final RingReader reader;
        final int maxWords;
        long written;
        long read;
        long refusals;
        boolean goesOn = true;

        private final long[] words;
        private final Data data;

        Ring(RingLayout layout, int maxWords) {
            this(layout, maxWords, BulkCopier.plain());
        }

        Ring(RingLayout layout, int maxWords, BulkCopier copier) {
            MemorySegment first = Arena.ofAuto().allocate(layout.halfBytes(), 64);
            MemorySegment second = Arena.ofAuto().allocate(layout.halfBytes(), 64);
            writer = new RingWriter(layout, first, second, copier);
            reader = new RingReader(layout, second, first, () -> {});
            this.maxWords = maxWords;
            words = new long[maxWords];
            data = Data.of(MemorySegment.ofArray(words));
        }

        int wordsOf(long number) {
            long mixed = (number * 0x9E3779B97F4A7C15L) >>> 33;
            return (int) (mixed / 8 % (mixed % 8 == 0 ? maxWords + 1 : Math.min(maxWords + 1, 8)));
        }

        boolean tryWrite() {
            int count = wordsOf(written);
            for (int i = 0; i < count; i++) {
                words[i] = written * 31 + i;
            }
            boolean sent = writer.tryWrite(written, ~written, data, 0, count * Long.BYTES);
            if (sent && written % 2 == 0) {
                writer.claimNext(count * Long.BYTES);
            }
            written += sent ? 1 : 0;
            refusals += sent ? 0 : 1;
            return sent;
        }

        void check(long number, long header, long envelope, MemorySegment payload, long offset, int length) {
            assertEquals(number, header);
            assertEquals(~number, envelope);
            assertEquals(wordsOf(number) * Long.BYTES, length);
            // Backwards: the last word written is the likeliest to be missing.
            for (int i = wordsOf(number) - 1; i >= 0; i--) {
                assertEquals(number * 31 + i, payload.get(ValueLayout.JAVA_LONG, offset + (long) i * Long.BYTES));
            }
        }

        @Override
        public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
            check(read++, header, envelope, payload, offset, length);
            return goesOn;
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void behavesAsAQueueThatCanGiveBackWhatIsUnread(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RingLayout layout = List.of(TINY, RingLayout.SMALL, RingLayout.FULL).get((int) seed % 3);
        Ring ring = new Ring(layout, seed <= 3 ? layout.maxPayload() / Long.BYTES : 5);
        for (int step = 0; step < 200; step++) {
            for (int i = random.nextInt(layout.slots()); i > 0; i--) {
                assertTrue(ring.tryWrite() || ring.read < ring.written, "an empty ring has room");
            }
            ring.goesOn = random.nextBoolean();
            for (int i = random.nextInt(20); i > 0; i--) {
                long waiting = ring.written - ring.read;
                assertEquals(waiting > 0, ring.reader.hasPacket());
                assertEquals(Math.min(waiting, ring.goesOn ? RingReader.BATCH : 1), ring.reader.poll(ring));
            }
            List<Long> recovered = new ArrayList<>();
            ring.writer.recover((header, envelope, payload, offset, length) -> {
                ring.check(header, header, envelope, payload, offset, length);
                return recovered.add(header);
            });
            assertTrue(recovered.size() >= ring.written - ring.read);
            for (int i = 0; i < recovered.size(); i++) {
                assertEquals(ring.written - recovered.size() + i, recovered.get(i));
            }
        }
        assertTrue(ring.refusals > 0, "the ring was full at times");
    }

    @Test
    void handsMemcpyOnlyTheHeapAndOnlyAfterMuchHasBeenCopied() {
        BulkCopier copier = new BulkCopier(Runnable::run);
        int length = 1 << 20;
        MemorySegment ring = Arena.ofAuto().allocate(length);
        Data heap = Data.of(MemorySegment.ofArray(new long[length / Long.BYTES]));
        for (long copied = 0; copied < BulkCopier.LINK_AFTER_BYTES; copied += length) {
            copier.copy(heap, 0, ring, 0, length);
        }
        copier.copy(new Data(Arena.ofAuto().allocate(length), true, null), 0, ring, 0, length);
        assertEquals(0, copier.nativeBytes());
        copier.copy(heap, 0, ring, 0, length);
        assertEquals(length, copier.nativeBytes());
        assertThrows(IndexOutOfBoundsException.class, () -> copier.copy(heap, 8, ring, 0, length));
    }

    @Test
    void neverShowsAPacketBeforeMemcpyHasWrittenAllOfIt() throws Exception {
        BulkCopier copier = new BulkCopier(Runnable::run);
        copier.run();
        race(new Ring(RingLayout.SMALL, RingLayout.SMALL.maxPayload() / Long.BYTES, copier));
        assertTrue(copier.nativeBytes() > 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 128})
    void neverShowsATornOrStalePacketToAnotherThread(int maxWords) throws Exception {
        race(new Ring(TINY, maxWords));
    }

    private static void race(Ring ring) throws Exception {
        AtomicLong total = new AtomicLong(Long.MAX_VALUE);
        FutureTask<Void> reading = new FutureTask<>(
                () -> {
                    for (int idle = 0; ring.read < total.get(); ) {
                        idle = pause(ring.reader.poll(ring) > 0, idle);
                    }
                },
                null);
        Thread.ofPlatform().daemon().start(reading);
        long endNs = System.nanoTime() + 1_000_000_000;
        for (int idle = 0; !reading.isDone() && (ring.written < 20_000 || System.nanoTime() - endNs < 0); ) {
            for (int i = 0; i < 1000; i++) {
                idle = pause(ring.tryWrite(), idle);
            }
        }
        total.set(ring.written);
        reading.get();
        assertEquals(ring.written, ring.read);
    }

    /** Spins briefly, and then lets the other thread have the core. */
    private static int pause(boolean worked, int idle) {
        if (idle > 2000) {
            LockSupport.parkNanos(1000);
        }
        return worked ? 0 : idle + 1;
    }
}
