package org.batonmpi.jobs.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.reflect.Array;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The files in the resource directory {@code 0.1.0} were written by that release, on a little-endian machine, with
 * {@link Ranks}. They must never be written again.
 */
class StoredFormatsIT {
    private static final List<String> REPRESENTATIONS = List.of("native", "external32");

    @Test
    void theFilesOfTheFirstReleaseAreReadWholeAndWrittenAlike(@TempDir Path written)
            throws IOException, URISyntaxException {
        Path stored = Path.of(StoredFormatsIT.class.getResource("0.1.0").toURI());
        TestJob.of(Ranks.class, 2)
                .args(written.toString(), stored.toString())
                .run()
                .assertSuccess();
        for (String name : REPRESENTATIONS) {
            assertArrayEquals(
                    Files.readAllBytes(stored.resolve(name)), Files.readAllBytes(written.resolve(name)), name);
        }
    }

    /** Writes a file for each representation into one directory, and reads those of another. */
    static final class Ranks {
        private Ranks() {}

        /** Two items of a type. The ranks' items take turns in the file. */
        private record Section(Datatype type, int itemBytes, Object values) {}

        public static void main(String[] args) {
            MPI.Init(args);
            List<Section> sections = sections(MPI.COMM_WORLD.getRank());
            for (String name : REPRESENTATIONS) {
                File out = new File(MPI.COMM_WORLD, args[0] + "/" + name, MPI.MODE_CREATE | MPI.MODE_WRONLY);
                File in = new File(MPI.COMM_WORLD, args[1] + "/" + name, MPI.MODE_RDONLY);
                long offset = 0;
                for (Section section : sections) {
                    view(out, offset, section.itemBytes, name);
                    out.writeAll(section.values, 2, section.type);
                    view(in, offset, section.itemBytes, name);
                    Object back = blankLike(section.values);
                    assertEquals(2, in.readAll(back, 2, section.type).getCount(section.type));
                    assertArrayEquals(new Object[] {section.values}, new Object[] {back}, name + " at " + offset);
                    offset += 4L * section.itemBytes;
                }
                out.close();
                assertEquals(offset, in.getSize());
                in.close();
            }
            MPI.Finalize();
        }

        private static void view(File file, long offset, int size, String representation) {
            Datatype tile = Datatype.createResized(Datatype.createContiguous(size, MPI.BYTE), 0, 2 * size);
            long own = offset + (long) size * MPI.COMM_WORLD.getRank();
            file.setView(own, MPI.BYTE, Scene.committed(tile), representation);
        }

        private static List<Section> sections(int rank) {
            Datatype struct = Scene.committed(Datatype.createStruct(
                    new int[] {1, 1, 1}, new int[] {0, 8, 16}, new Datatype[] {MPI.BYTE, MPI.DOUBLE, MPI.SHORT}));
            ByteBuffer structs = buffer(48);
            ByteBuffer pairs = buffer(32);
            for (int i = 0; i < 2; i++) {
                structs.put(24 * i, (byte) (i + 1)).putDouble(24 * i + 8, rank + i / 3.0);
                structs.putShort(24 * i + 16, (short) (0x0102 + rank));
                pairs.putDouble(16 * i, Math.E * (rank + 1)).putInt(16 * i + 8, 0x01020304 + i);
            }
            return List.of(
                    new Section(MPI.BYTE, 1, new byte[] {(byte) (1 + rank), -128}),
                    new Section(MPI.BOOLEAN, 1, new boolean[] {rank == 0, true}),
                    new Section(MPI.CHAR, 2, new char[] {(char) ('a' + rank), '€'}),
                    new Section(MPI.SHORT, 2, new short[] {(short) (0x0102 + rank), -2}),
                    new Section(MPI.INT, 4, new int[] {0x01020304 + rank, Integer.MIN_VALUE}),
                    new Section(MPI.LONG, 8, new long[] {0x0102030405060708L + rank, -2}),
                    new Section(MPI.FLOAT, 4, new float[] {1.1f + rank, Float.NEGATIVE_INFINITY}),
                    new Section(MPI.DOUBLE, 8, new double[] {Math.PI + rank, -0.0}),
                    new Section(MPI.FLOAT_COMPLEX, 8, new float[] {1.5f, -2.5f, rank, 0.1f}),
                    new Section(MPI.DOUBLE_COMPLEX, 16, new double[] {1.5, -2.5, rank, 0.1}),
                    new Section(MPI.INT2, 8, new int[] {1, 2, 3, rank}),
                    new Section(MPI.DOUBLE_INT, 12, pairs),
                    new Section(struct, 11, structs));
        }

        private static ByteBuffer buffer(int bytes) {
            return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
        }

        private static Object blankLike(Object values) {
            return values instanceof ByteBuffer bytes
                    ? buffer(bytes.capacity())
                    : Array.newInstance(values.getClass().getComponentType(), Array.getLength(values));
        }
    }
}
