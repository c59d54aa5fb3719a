package org.batonmpi.mpi.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import mpi.MPIException;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

class BuffersTest {
    private static void assertRefused(int errorClass, Executable call, String... words) {
        MPIException error = assertThrows(MPIException.class, call);
        assertEquals(errorClass, error.getErrorClass(), error.getMessage());
        for (String word : words) {
            assertTrue(String.valueOf(error.getMessage()).contains(word), error.getMessage());
        }
    }

    @Test
    void namesWhatIsWrongWithABuffer() {
        assertRefused(ErrorClass.BUFFER, () -> Buffers.source(new int[10], 0, 11, Type.INT, true), "11", "10");
        assertRefused(ErrorClass.BUFFER, () -> Buffers.sink(new int[10], 8, 3, Type.INT, true), "44", "40");
        assertRefused(ErrorClass.BUFFER, () -> Buffers.sink(new int[10], -1, 1, Type.INT, true), "-1");
        assertRefused(
                ErrorClass.TYPE, () -> Buffers.source(new double[4], 0, 1, Type.INT, true), "double[]", "MPI.INT");
        assertRefused(ErrorClass.TYPE, () -> Buffers.source(new int[2][2], 0, 1, Type.INT, true), "int[][]");
        assertRefused(ErrorClass.TYPE, () -> Buffers.source(new int[2], 0, 1, Type.OBJECT, true), "MPI.OBJECT");
        assertRefused(ErrorClass.COUNT, () -> Buffers.source(new int[2], 0, -1, Type.INT, true), "-1");
        assertRefused(ErrorClass.BUFFER, () -> Buffers.source(null, 0, 1, Type.INT, true), "null");
        ByteBuffer readOnly = ByteBuffer.allocate(4).asReadOnlyBuffer();
        assertRefused(ErrorClass.BUFFER, () -> Buffers.sink(readOnly, 0, 1, Type.INT, true), "read-only");
        assertSame(Data.EMPTY, Buffers.sink(null, 0, 0, Type.INT, true));
    }

    @Test
    void ignoresPositionAndLimit() {
        DoubleBuffer buffer = DoubleBuffer.wrap(new double[] {1, 2, 3, 4})
                .position(1)
                .slice()
                .limit(2)
                .position(2);
        byte[] packed = new byte[24];
        double[] copy = new double[3];
        Packing.pack(buffer, 0, 3, Type.DOUBLE, packed, 0);
        Packing.unpack(packed, 0, copy, 0, 3, Type.DOUBLE);
        assertArrayEquals(new double[] {2, 3, 4}, copy);
        assertEquals(List.of(2, 2), List.of(buffer.position(), buffer.limit()));
    }

    @Test
    void packsStridedBooleansAndObjects() {
        byte[] packed = new byte[500];
        int end = Packing.pack(
                new boolean[] {true, true, false, true, true},
                0,
                1,
                TypeBuilder.vector(3, 1, 2, Type.BOOLEAN),
                packed,
                0);
        Packing.pack(new String[] {"a", "b", "c", "d"}, 1, 1, TypeBuilder.vector(2, 1, 2, Type.OBJECT), packed, end);
        boolean[] flags = new boolean[3];
        String[] words = {"x", "x", "x"};
        Packing.unpack(packed, Packing.unpack(packed, 0, flags, 0, 3, Type.BOOLEAN), words, 1, 2, Type.OBJECT);
        assertArrayEquals(new boolean[] {true, false, true}, flags);
        assertArrayEquals(new String[] {"x", "b", "d"}, words);
        assertRefused(ErrorClass.TYPE, () -> Packing.unpack(packed, end, new Integer[2], 0, 2, Type.OBJECT), "String");
        assertRefused(ErrorClass.TRUNCATE, () -> Packing.unpack(packed, end, words, 0, 1, Type.OBJECT), "2 objects");
        assertRefused(ErrorClass.TRUNCATE, () -> Packing.pack(new long[2], 0, 2, Type.LONG, packed, 490), "500");
    }

    @Test
    void callsOnlyMemoryThatCannotBeFreedStable() {
        assertTrue(Buffers.memory(ByteBuffer.allocateDirect(8).asIntBuffer()).isStable());
        assertTrue(Buffers.memory(Arena.ofAuto().allocate(8)).isStable());
        assertFalse(Buffers.memory(new int[2]).isStable());
        MemorySegment segment;
        try (Arena arena = Arena.ofShared()) {
            segment = arena.allocate(8);
            assertFalse(Buffers.memory(segment).isStable());
            assertFalse(Buffers.memory(segment.asByteBuffer()).isStable());
        }
        assertRefused(ErrorClass.BUFFER, () -> Buffers.source(segment, 0, 1, Type.INT, true), "closed");
    }

    @Test
    void letsAnyThreadFillAConfinedSegmentThroughItsStandIn() {
        for (boolean blocking : new boolean[] {true, false}) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment segment = arena.allocateFrom(ValueLayout.JAVA_INT, 1, 2, 3);
                Data sink = Buffers.sink(segment, 1, 2, Type.INT, blocking);
                long at = Buffers.position(sink, 1, Type.INT);
                CompletableFuture.runAsync(
                                () -> sink.copyFrom(at, MemorySegment.ofArray(new int[] {7}), 0, 4),
                                r -> new Thread(r).start())
                        .join();
                if (sink instanceof StagedData staged) {
                    staged.finish(4);
                }
                assertFalse(sink.isStable());
                assertArrayEquals(new int[] {1, 7, 3}, segment.toArray(ValueLayout.JAVA_INT));
            }
        }
    }

    @Test
    void sharesLargeBuffersWithTheirSlicesAndViews() throws IOException {
        ByteBuffer large = SharedBuffers.allocate(SharedBuffers.SHARED_FROM_BYTES);
        DoubleBuffer view = large.asDoubleBuffer().slice(10, 20).put(0, 2.5);
        SharedRegion region = Objects.requireNonNull(Buffers.memory(view).shared());
        double[] seen = new double[1];
        Buffers.memory(SharedFile.open(region, Arena.ofAuto()))
                .copyTo(region.offset(), MemorySegment.ofArray(seen), 0, 8);
        assertEquals(view.get(0), seen[0]);
        assertEquals(80, region.offset());
        ByteBuffer small = SharedBuffers.allocate(100);
        assertNull(Buffers.memory(small).shared());
        assertEquals(List.of(100, 0), List.of(small.capacity(), small.alignmentOffset(0, 64)));
    }

    @Test
    @Timeout(60)
    void keepsNoBufferAliveAndGivesItsFileBack() throws InterruptedException {
        ByteBuffer buffer = SharedBuffers.allocate(1 << 20);
        SharedRegion region = Objects.requireNonNull(
                Buffers.source(buffer, 0, 1 << 16, Type.INT, true).shared());
        WeakReference<ByteBuffer> reference = new WeakReference<>(buffer);
        buffer = null;
        while (!reference.refersTo(null) || SharedFile.isOpen(region)) {
            System.gc();
            Thread.sleep(10);
        }
        assertNull(buffer);
    }

    @Test
    void wrapsFreshArraysWithoutEnteringThemButStillFindsSharedMemory() {
        ByteBuffer shared = SharedBuffers.allocate(1 << 20);
        int passed = 0;
        for (int i = 0; i < 1000; i++) {
            int[] fresh = {i, ~i};
            Data data = Buffers.source(fresh, 0, 2, Type.INT, true);
            passed += data != Buffers.source(fresh, 0, 2, Type.INT, true) ? 1 : 0;
            int[] copy = new int[2];
            data.copyTo(0, MemorySegment.ofArray(copy), 0, 8);
            assertArrayEquals(fresh, copy);
            assertRefused(ErrorClass.BUFFER, () -> Buffers.source(fresh, 0, 3, Type.INT, true), "12", "8");
            assertTrue(
                    Buffers.source(shared.slice(), 0, 1 << 16, Type.INT, true).shared() != null);
        }
        assertTrue(passed > 900, passed + " of 1000 passed the cache by");
    }

    @Test
    void findsAnEarlierSliceOnlyOfTheSameMemoryAndAccess() {
        DoubleBuffer direct = SharedBuffers.allocate(800).asDoubleBuffer();
        List<DoubleBuffer> buffers = List.of(direct, DoubleBuffer.allocate(100), DoubleBuffer.allocate(100));
        Set<Data> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        Random random = new Random(17);
        int calls = 100_000;
        for (int call = 0; call < calls; call++) {
            DoubleBuffer whole = buffers.get(random.nextInt(3));
            int at = 10 * random.nextInt(3);
            int length = 1 + random.nextInt(2);
            Data data = Buffers.sink(whole.slice(at, length), 0, 1, Type.DOUBLE, true);
            data.copyFrom(0, MemorySegment.ofArray(new double[] {call}), 0, 8);
            assertEquals(call, whole.get(at));
            assertEquals(8L * length, data.segment().byteSize());
            distinct.add(data);
            if (call % 100 == 0) {
                DoubleBuffer readOnly = whole.slice(at, length).asReadOnlyBuffer();
                assertRefused(ErrorClass.BUFFER, () -> Buffers.sink(readOnly, 0, 1, Type.DOUBLE, true), "read-only");
            }
        }
        assertTrue(distinct.size() < calls / 5, distinct.size() + " wrappers were made");
    }

    @Test
    void learnsEverySliceOfALoop() {
        DoubleBuffer grid = DoubleBuffer.allocate(100);
        Data[] last = new Data[16];
        int fewest = last.length;
        for (int sweep = 0; sweep < 5000; sweep++) {
            int made = 0;
            for (int at = 0; at < last.length; at++) {
                Data data = Buffers.source(grid.slice(at, 8), 0, 8, Type.DOUBLE, true);
                made += data == last[at] ? 0 : 1;
                last[at] = data;
            }
            fewest = Math.min(fewest, made);
        }
        assertEquals(0, fewest);
    }

    @Test
    void doesNotTakeASliceForOneWithAnotherLifetime() {
        ByteBuffer lasting = ByteBuffer.allocateDirect(8);
        Buffers.capacity(lasting);
        MemorySegment memory = MemorySegment.ofBuffer(lasting);
        for (int call = 0; call < 1000; call++) {
            try (Arena arena = Arena.ofShared()) {
                @SuppressWarnings("restricted")
                ByteBuffer closeable = memory.reinterpret(arena, null).asByteBuffer();
                assertFalse(Buffers.source(closeable, 0, 8, Type.BYTE, true).isStable());
            }
            assertTrue(Buffers.source(lasting.slice(), 0, 8, Type.BYTE, true).isStable());
        }
    }

    @Test
    void allocatesNothingForBuffersThatItHasSeen() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[][] arrays = new double[1000][64];
        Type column = TypeBuilder.vector(4, 1, 64, Type.DOUBLE);
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            // Small messages alone would enter so many arrays more slowly than the collector drops them.
            for (double[] array : arrays) {
                Buffers.capacity(array);
            }
            long before = threads.getCurrentThreadAllocatedBytes();
            for (double[] array : arrays) {
                Buffers.source(array, 3, 8, Type.DOUBLE, true);
                Buffers.sink(array, 1, 1, column, false);
                Buffers.sink(array, 2, 1, column, false);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertTrue(least < arrays.length, least + " bytes");
    }
}
