package org.batonmpi.jobs.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.FileView;
import mpi.MPI;
import mpi.Status;

/** Checks the bytes that views and representations put in a file against a model. */
record Views(Scene scene) {
    private static final int UNTOUCHED = -1;

    /** Deals the ints of a tile out at random, some to nobody, and tries every form of access. */
    void randomViewsMatchTheModel(long seed) throws IOException {
        Random random = new Random(seed);
        int[] owners = new int[1 + random.nextInt(60)];
        Arrays.setAll(owners, i -> random.nextInt(scene.size() + 1));
        int skip = random.nextInt(9);
        int tiles = 1 + random.nextInt(40);
        boolean external = random.nextBoolean();
        String stripe = String.valueOf(301 + random.nextInt(2000));
        File file = scene.create("random", "cb_buffer_size", stripe, "cb_nodes", " " + (1 + random.nextInt(4)));
        int[] model = new int[tiles * owners.length];
        Arrays.fill(model, UNTOUCHED);
        file.writeAtAll(skip, model, scene.rank() == 0 ? model.length : 0, MPI.INT);

        int[] slots = IntStream.range(0, owners.length)
                .filter(i -> owners[i] == scene.rank())
                .toArray();
        int[] ones = IntStream.of(slots).map(i -> 1).toArray();
        Datatype tile = Datatype.createResized(Datatype.createIndexed(ones, slots, MPI.INT), 0, 4 * owners.length);
        file.setView(skip, MPI.INT, Scene.committed(tile), external ? " External32" : "native");
        Arrays.setAll(model, i -> owners[i % owners.length] < scene.size() ? valueAt(i) : UNTOUCHED);
        int[] mine = IntStream.range(0, model.length)
                .filter(i -> owners[i % owners.length] == scene.rank())
                .map(Views::valueAt)
                .toArray();
        int cut = mine.length * random.nextInt(5) / 4 % (mine.length + 1);
        write(file, random.nextInt(4), cut, Arrays.copyOfRange(mine, cut, mine.length));
        write(file, random.nextInt(4), 0, Arrays.copyOf(mine, cut));

        ByteBuffer expected = ByteBuffer.allocate(skip + 4 * model.length)
                .order(external ? ByteOrder.BIG_ENDIAN : ByteOrder.nativeOrder());
        expected.position(skip).asIntBuffer().put(model);
        assertArrayEquals(expected.array(), scene.content("random"), "seed " + seed);
        for (int form = 0; form < 4; form++) {
            int[] spaced = new int[2 * mine.length + 6];
            Datatype everyOther = Scene.committed(Datatype.createResized(MPI.INT, 0, 8));
            int beyondTheEnd = mine.length == 0 ? 0 : mine.length + 3;
            assertEquals(
                    mine.length,
                    read(file, form, spaced, beyondTheEnd, everyOther).getCount(MPI.INT));
            int[] wanted = new int[spaced.length];
            Arrays.setAll(wanted, i -> i % 2 == 0 && i / 2 < mine.length ? mine[i / 2] : 0);
            assertArrayEquals(wanted, spaced, "seed " + seed + ", form " + form);
        }
        file.seek(0, MPI.SEEK_END);
        assertEquals(mine.length, file.getPosition());
        if (slots.length > 0) {
            assertEquals(skip + 4L * (owners.length + slots[0]), file.getByteOffset(slots.length));
        }
        file.close();
    }

    private static int valueAt(int index) {
        return index * 0x01020305 + 7;
    }

    private static void write(File file, int form, long offset, int[] values) {
        Status status = switch (form) {
            case 0 -> file.writeAt(offset, values, values.length, MPI.INT);
            case 1 -> file.writeAtAll(offset, values, values.length, MPI.INT);
            case 2 ->
                file.iWriteAtAll(offset, IntBuffer.wrap(values), values.length, MPI.INT)
                        .waitStatus();
            default -> {
                file.writeAtAllBegin(offset, values, values.length, MPI.INT);
                yield file.writeAtAllEnd(values);
            }
        };
        assertEquals(values.length, status.getCount(MPI.INT));
    }

    private static Status read(File file, int form, int[] into, int count, Datatype type) {
        return switch (form) {
            case 0 -> file.readAt(0, into, count, type);
            case 1 -> file.readAtAll(0, into, count, type);
            case 2 -> file.iReadAtAll(0, into, count, type).waitStatus();
            default -> {
                file.readAtAllBegin(0, into, count, type);
                yield file.readAtAllEnd(into);
            }
        };
    }

    void smallPiecesAreMergedBeyondFourGibibytes() throws IOException {
        long far = 5L << 30;
        int count = 1 << 19;
        int pieces = count / 4;
        File file = scene.create("far");
        scene.interleave(file, far, 4, "native");
        int[] values = IntStream.range(0, count)
                .map(i -> i * scene.size() + scene.rank())
                .toArray();
        int[] back = new int[count];
        long before = Scene.systemCalls();
        file.writeAll(values, count, MPI.INT);
        file.readAtAll(0, back, count, MPI.INT);
        long merged = Scene.systemCalls() - before;
        assertTrue(merged < pieces / 4, merged + " system calls");
        assertArrayEquals(values, back);
        assertEquals(far + 4L * count * scene.size(), file.getSize());

        file.setInfo(Scene.info("collective_buffering", "FALSE"));
        before = Scene.systemCalls();
        file.writeAtAll(0, values, count / 8, MPI.INT);
        assertTrue(Scene.systemCalls() - before >= pieces / 8L * scene.size());
        assertEquals(count, file.readAt(0, back, count, MPI.INT).getCount(MPI.INT));
        assertArrayEquals(values, back);
        file.close();
    }

    void external32PacksAStruct() throws IOException {
        Datatype struct = Scene.committed(Datatype.createStruct(
                new int[] {1, 2, 1}, new int[] {0, 8, 24}, new Datatype[] {MPI.BYTE, MPI.DOUBLE, MPI.SHORT}));
        int items = 70_000;
        ByteBuffer memory = MPI.newByteBuffer(32 * items);
        ByteBuffer expected = ByteBuffer.allocate(19 * items);
        for (int i = 0; i < items; i++) {
            memory.put(32 * i, (byte) i).putDouble(32 * i + 8, i / 3.0).putDouble(32 * i + 16, -i);
            memory.putShort(32 * i + 24, (short) i);
            expected.put((byte) i).putDouble(i / 3.0).putDouble(-i).putShort((short) i);
        }
        File file = scene.create("struct");
        file.setView(0, MPI.BYTE, MPI.BYTE, "external32");
        file.writeAll(memory, scene.rank() == 0 ? items : 0, struct);
        assertArrayEquals(expected.array(), scene.content("struct"));
        ByteBuffer back = MPI.newByteBuffer(32 * items);
        assertEquals(items, file.readAt(0, back, items, struct).getCount(struct));
        assertEquals(memory, back);
        assertEquals(1, file.getTypeExtent(MPI.DOUBLE));
        file.close();
    }

    void everyKindOfBufferWorks() {
        File file = scene.create("kinds");
        scene.interleave(file, 0, 1, "native");
        int[] values = {scene.rank(), 11, 12, 13};
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            for (Arena arena : List.of(confined, shared)) {
                values[1]++;
                file.iWriteAt(0, arena.allocateFrom(ValueLayout.JAVA_INT, values), 4L, MPI.INT)
                        .waitFor();
                MemorySegment[] back = {arena.allocate(16, 4), arena.allocate(16, 4), arena.allocate(16, 4)};
                file.iReadAt(0, back[0], 4L, MPI.INT).waitFor();
                file.readAtAll(0, back[1], 4L, MPI.INT);
                file.iReadAtAll(0, back[2], 4L, MPI.INT).waitFor();
                for (MemorySegment segment : back) {
                    assertArrayEquals(values, segment.toArray(ValueLayout.JAVA_INT));
                }
            }
        }
        boolean[] flags = {true, false, false, true, true, true, false, scene.rank() == 1};
        boolean[] back = new boolean[flags.length];
        file.writeAtAll(0, flags, flags.length, MPI.BOOLEAN);
        file.readAtAll(0, back, back.length, MPI.BOOLEAN);
        assertArrayEquals(flags, back);
        FileView view = file.getView();
        assertEquals(4L * scene.rank(), view.getDisp());
        assertSame(MPI.INT, view.getEType());
        assertEquals(scene.size(), view.getFileType().getExtent());
        file.close();
    }

    void aViewMayOverlapItself() {
        File file = scene.create("overlap");
        file.writeAll(new int[] {1, 2, 3, 4}, scene.rank() == 0 ? 4 : 0, MPI.INT);
        Datatype sliding = Datatype.createResized(Datatype.createContiguous(2, MPI.INT), 0, 4);
        file.setView(0, MPI.INT, Scene.committed(sliding), "native");
        int[] back = new int[6];
        file.readAll(back, 6, MPI.INT);
        assertArrayEquals(new int[] {1, 2, 2, 3, 3, 4}, back);
        file.close();
    }
}
