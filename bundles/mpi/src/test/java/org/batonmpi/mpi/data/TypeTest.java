package org.batonmpi.mpi.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.MPIException;
import org.batonmpi.spi.Data;
import org.junit.jupiter.api.Test;

class TypeTest {
    private static final Type[] LEAVES = {Type.BYTE, Type.SHORT, Type.INT, Type.DOUBLE, Type.SHORT_INT, Type.DOUBLE_INT
    };

    /** The reference: a type as the list of its elements, each an offset and a size. */
    private record Model(Type type, List<long[]> elements) {
        List<long[]> repeated(long displacement, long count) {
            List<long[]> all = new ArrayList<>();
            for (long i = 0; i < count; i++) {
                for (long[] element : elements) {
                    all.add(new long[] {displacement + i * type.extent() + element[0], element[1]});
                }
            }
            return all;
        }
    }

    private static Model random(Random random, int depth) {
        if (depth == 0) {
            Type leaf = LEAVES[random.nextInt(LEAVES.length)];
            long value = leaf.element().bytes();
            boolean pair = leaf.shape() != Type.Shape.PLAIN;
            return new Model(
                    leaf,
                    pair
                            ? List.of(new long[] {0, value}, new long[] {Math.max(4, value), 4})
                            : List.of(new long[] {0, value}));
        }
        Model old = random(random, depth - 1);
        List<long[]> elements = new ArrayList<>();
        int form = random.nextInt(4);
        if (form == 0) {
            return new Model(
                    TypeBuilder.resized(old.type, random.nextInt(9) - 4, random.nextInt(60) - 10), old.elements);
        }
        if (form == 1) {
            TypeBuilder builder = new TypeBuilder();
            long next = 0;
            for (int blocks = random.nextInt(4); blocks >= 0; blocks--) {
                Model field = random.nextBoolean() ? old : random(random, random.nextInt(depth));
                long displacement = random.nextBoolean() ? next : random.nextInt(200) - 50;
                int length = random.nextInt(4);
                builder.add(displacement, length, field.type);
                elements.addAll(field.repeated(displacement, length));
                next = displacement + length * field.type.extent();
            }
            return new Model(builder.build(ElementKind.BYTE), elements);
        }
        int count = random.nextInt(5);
        int length = random.nextInt(1, 4);
        long stride = form == 2 ? old.type.extent() * random.nextInt(-3, 5) : random.nextInt(-40, 100);
        for (int i = 0; i < count; i++) {
            elements.addAll(old.repeated(i * stride, length));
        }
        return new Model(TypeBuilder.vector(count, length, stride, old.type), elements);
    }

    @Test
    void streamsRandomNestedTypesInAnyPiecesAsTheReferenceDoes() {
        int scattered = 0;
        for (int seed = 0; seed < 4000; seed++) {
            Random random = new Random(seed);
            Model model = random(random, random.nextInt(5));
            scattered += check(model, random.nextInt(1, 6), random, "seed " + seed) ? 1 : 0;
        }
        assertTrue(scattered > 500, "only " + scattered + " noncontiguous types were unpacked");
    }

    @Test
    void copiesAColumnStraightToAndFromATransportAsInBulk() {
        int straight = 0;
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            Type vector = TypeBuilder.vector(
                    random.nextInt(2, 300), random.nextInt(1, 3), 8L * random.nextInt(3, 9), Type.DOUBLE);
            Type type = new TypeBuilder().add(8L * random.nextInt(3), 1, vector).build(ElementKind.DOUBLE);
            int count = random.nextInt(1, 3);
            long shift = random.nextBoolean() ? 8L * random.nextInt(3) : type.extent();
            double[] values =
                    new Random(seed).doubles((shift + type.highest(count)) / 8).toArray();
            Object memory = random.nextBoolean()
                    ? values
                    : ByteBuffer.allocateDirect(8 * values.length)
                            .order(ByteOrder.nativeOrder())
                            .asDoubleBuffer()
                            .put(values);
            MemorySegment whole = Buffers.memory(memory).segment();
            Data data = Buffers.open(memory, 0, shift, count, type, true, true);
            long at = Buffers.position(data, 0, shift, type);
            int length = 4 * random.nextInt(1, (int) (count * type.size() / 4) + 1);
            ByteBuffer words = ByteBuffer.allocate(8 + length).order(ByteOrder.nativeOrder());
            if (!data.tryCopyTo(at, words, 8, length)) {
                continue;
            }
            straight++;
            byte[] packed = new byte[8 + length];
            data.copyTo(at, MemorySegment.ofArray(packed), 8, length);
            assertArrayEquals(packed, words.array(), "seed " + seed);

            for (int index = 8; index <= length; index += 8) {
                words.putDouble(index, -index);
            }
            assertTrue(data.tryCopyFrom(at, words, 8, length));
            byte[] unpacked = whole.toArray(ValueLayout.JAVA_BYTE);
            whole.copyFrom(MemorySegment.ofArray(
                    new Random(seed).doubles(values.length).toArray()));
            data.copyFrom(at, MemorySegment.ofArray(words.array()), 8, length);
            assertArrayEquals(whole.toArray(ValueLayout.JAVA_BYTE), unpacked, "seed " + seed);
        }
        assertTrue(straight > 100, "only " + straight + " columns went straight");
    }

    private static boolean check(Model model, int count, Random random, String seed) {
        Type type = model.type;
        List<long[]> elements = model.repeated(0, count);
        int[] places = elements.stream()
                .flatMapToInt(e -> IntStream.range((int) e[0], (int) (e[0] + e[1])))
                .toArray();
        assertEquals(places.length, count * type.size(), seed);
        if (places.length == 0) {
            return false;
        }
        int low = IntStream.of(places).min().orElseThrow();
        int high = IntStream.of(places).max().orElseThrow() + 1;
        assertEquals(low, type.lowest(count), seed);
        assertEquals(high, type.highest(count), seed);
        int prefix = random.nextInt(elements.size() + 1);
        long prefixBytes = elements.stream().limit(prefix).mapToLong(e -> e[1]).sum();
        assertEquals(prefix, type.elementsOf(prefixBytes), seed);
        assertEquals(prefixBytes, type.bytesOfElements(prefix), seed);
        List<Integer> listed = new ArrayList<>();
        type.runs(
                0,
                places.length,
                (at, bytes) -> IntStream.range((int) at, (int) (at + bytes)).forEach(listed::add));
        assertEquals(IntStream.of(places).boxed().toList(), listed, seed);

        int shift = random.nextInt(100) - low;
        byte[] memory = new byte[shift + high];
        random.nextBytes(memory);
        ByteBuffer buffer = ByteBuffer.wrap(memory);
        assertThrows(MPIException.class, () -> Buffers.open(buffer, 0, shift + 1L, count, type, false, true), seed);
        assertThrows(MPIException.class, () -> Buffers.open(buffer, 0, -low - 1L, count, type, false, true), seed);
        Data data = Buffers.open(buffer, 0, shift, count, type, true, true);
        long start = Buffers.position(data, 0, shift, type);
        byte[] packed = new byte[places.length];
        inPieces(random, packed.length, (at, n) -> data.copyTo(start + at, MemorySegment.ofArray(packed), at, n));
        for (int i = 0; i < packed.length; i++) {
            assertEquals(memory[shift + places[i]], packed[i], seed);
        }
        if (IntStream.of(places).distinct().count() < places.length) {
            return false;
        }
        random.nextBytes(packed);
        byte[] expected = memory.clone();
        for (int i = 0; i < packed.length; i++) {
            expected[shift + places[i]] = packed[i];
        }
        inPieces(random, packed.length, (at, n) -> data.copyFrom(start + at, MemorySegment.ofArray(packed), at, n));
        assertArrayEquals(expected, memory, seed);
        return !type.isContiguous();
    }

    private static void inPieces(Random random, int bytes, Type.RunSink piece) {
        int most = random.nextBoolean() ? 9 : bytes;
        for (int at = 0, n; at < bytes; at += n) {
            n = Math.min(bytes - at, 1 + random.nextInt(most));
            piece.run(at, n);
        }
    }

    @Test
    void padsStructsAndKeepsMarkedBounds() {
        Type padded =
                new TypeBuilder().add(0, 1, Type.DOUBLE).add(8, 1, Type.BYTE).build(ElementKind.BYTE);
        assertEquals(16, padded.extent());
        Type marked = new TypeBuilder()
                .add(-12, 1, Type.LB)
                .add(0, 1, Type.INT)
                .add(24, 1, Type.UB)
                .build(ElementKind.INT);
        Type two = TypeBuilder.vector(1, 2, 0, marked);
        assertEquals(List.of(-12L, 72L, 0L, 40L), List.of(two.lb(), two.extent(), two.trueLb(), two.trueExtent()));
        assertEquals(-1, padded.elementsOf(4));
    }

    @Test
    void selectsASubarrayInEitherOrder() {
        int[] whole = IntStream.range(0, 12).toArray();
        for (boolean rowMajor : new boolean[] {true, false}) {
            Type type = TypeBuilder.subarray(new int[] {3, 4}, new int[] {2, 2}, new int[] {1, 2}, rowMajor, Type.INT);
            byte[] packed = new byte[16];
            int[] block = new int[4];
            assertEquals(16, Packing.pack(whole, 0, 1, type, packed, 0));
            assertEquals(16, Packing.unpack(packed, 0, block, 0, 4, Type.INT));
            assertArrayEquals(rowMajor ? new int[] {6, 7, 10, 11} : new int[] {7, 8, 10, 11}, block);
            assertEquals(48, type.extent());
        }
    }

    @Test
    void refusesATypeBeyondTheRangeOfALong() {
        Type huge = TypeBuilder.vector(1, Integer.MAX_VALUE, 0, Type.DOUBLE);
        assertThrows(MPIException.class, () -> TypeBuilder.vector(1, Integer.MAX_VALUE, 0, huge));
        assertThrows(MPIException.class, () -> Buffers.source(new double[1], 0, Long.MAX_VALUE / 4, Type.DOUBLE, true));
    }
}
