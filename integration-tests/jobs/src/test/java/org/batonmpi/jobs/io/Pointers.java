package org.batonmpi.jobs.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.Request;

/** Checks the file pointers, and accesses that happen at the same time. */
record Pointers(Scene scene) {
    void theOwnPointerFollowsEveryForm() {
        File file = scene.create("own");
        scene.interleave(file, 0, 1, "native");
        file.write(new int[] {0}, 1, MPI.INT);
        Request[] pending = {file.iWrite(new int[] {1}, 1, MPI.INT), file.iWriteAll(new int[] {2}, 1, MPI.INT)};
        file.writeAll(new int[] {3}, 1, MPI.INT);
        file.writeAllBegin(new int[] {4}, 1, MPI.INT);
        file.writeAllEnd(null);
        Request.waitAll(pending);
        assertEquals(5, file.getPosition());
        file.seek(-5, MPI.SEEK_CUR);
        int[][] back = new int[5][1];
        file.readAll(back[0], 1, MPI.INT);
        pending = new Request[] {file.iReadAll(back[1], 1, MPI.INT), file.iRead(back[2], 1, MPI.INT)};
        file.readAllBegin(back[3], 1, MPI.INT);
        file.readAllEnd(back[3]);
        file.read(back[4], 1, MPI.INT);
        Request.waitAll(pending);
        assertArrayEquals(new int[][] {{0}, {1}, {2}, {3}, {4}}, back);
        file.close();
    }

    void anIndependentAccessPassesAWaitingCollective() {
        File file = scene.create("passing");
        if (scene.rank() != 0) {
            Scene.WORLD.barrier();
        }
        Request together = file.iWriteAtAll(scene.rank(), new byte[1], 1, MPI.BYTE);
        if (scene.rank() == 0) {
            file.iWriteAt(99, new byte[1], 1, MPI.BYTE).waitFor();
            assertFalse(together.test());
            Scene.WORLD.barrier();
        }
        together.waitFor();
        assertEquals(100, file.getSize());
        file.close();
    }

    void theSharedPointerAdvancesWhileItsHolderComputes() throws IOException {
        int each = 50;
        int total = each * (scene.size() - 1);
        File file = scene.create("log");
        file.setView(0, MPI.INT, MPI.INT, "native");
        while (scene.rank() == 0 && Files.size(scene.directory().resolve("log")) < 4L * total) {
            Thread.yield();
        }
        for (int i = 0; scene.rank() > 0 && i < each; i += 2) {
            Request first = file.iWriteShared(new int[] {(scene.rank() - 1) * each + i}, 1, MPI.INT);
            file.writeShared(new int[] {(scene.rank() - 1) * each + i + 1}, 1, MPI.INT);
            first.waitFor();
        }
        Scene.WORLD.barrier();
        assertEquals(total, file.getPositionShared());
        int[] all = new int[total];
        file.readAt(0, all, total, MPI.INT);
        int[] next =
                IntStream.range(0, scene.size()).map(writer -> writer * each).toArray();
        for (int value : all) {
            assertEquals(next[value / each]++, value);
        }

        file.seekShared(-total, MPI.SEEK_END);
        int[] seen = new int[total];
        int[] one = new int[1];
        while ((scene.rank() == 1 ? file.iReadShared(one, 1, MPI.INT).waitStatus() : file.readShared(one, 1, MPI.INT))
                        .getCount(MPI.INT)
                == 1) {
            seen[one[0]]++;
        }
        Scene.WORLD.allReduce(seen, total, MPI.INT, MPI.SUM);
        assertTrue(IntStream.of(seen).allMatch(times -> times == 1));
        file.close();
    }

    void orderedAccessFollowsTheRanks() throws IOException {
        int mode = MPI.MODE_CREATE | MPI.MODE_WRONLY | MPI.MODE_APPEND | MPI.MODE_SEQUENTIAL;
        byte[] own = lettersOf(scene.rank()).getBytes(StandardCharsets.US_ASCII);
        for (int pass = 0; pass < 2; pass++) {
            File file = new File(Scene.WORLD, scene.path("ordered"), mode);
            assertEquals(mode, file.getAMode());
            file.writeOrdered(own, own.length, MPI.BYTE);
            file.setView(MPI.DISPLACEMENT_CURRENT, MPI.BYTE, MPI.BYTE, "internal");
            file.writeOrderedBegin(own, own.length, MPI.BYTE);
            file.writeOrderedEnd(own);
            Scene.fails(MPI.ERR_UNSUPPORTED_OPERATION, () -> file.write(own, 0, MPI.BYTE));
            file.sync();
            file.close();
        }
        String round = String.join(
                "",
                IntStream.range(0, scene.size()).mapToObj(Pointers::lettersOf).toList());
        assertEquals(round.repeat(4), Files.readString(scene.directory().resolve("ordered")));

        File file = new File(Scene.WORLD, scene.path("ordered"), MPI.MODE_RDONLY | MPI.MODE_DELETE_ON_CLOSE);
        byte[][] back = new byte[2][own.length];
        file.readOrdered(back[0], own.length, MPI.BYTE);
        file.readOrderedBegin(back[1], own.length, MPI.BYTE);
        file.readOrderedEnd(back[1]);
        assertArrayEquals(new byte[][] {own, own}, back);
        assertEquals(2L * round.length(), file.getPositionShared());
        assertEquals(scene.size(), file.getGroup().getSize());
        file.close();
        assertFalse(Files.exists(scene.directory().resolve("ordered")));
    }

    private static String lettersOf(int rank) {
        return Character.toString('a' + rank).repeat(rank);
    }

    /** All ranks write the same scattered places, a system call each, and must never see a mixture. */
    void atomicAccessesDoNotMix() {
        File file = scene.create("atomic");
        file.setView(0, MPI.INT, Scene.committed(Datatype.createResized(MPI.INT, 0, 8)), "native");
        file.setAtomicity(true);
        assertTrue(file.getAtomicity());
        int[] values = new int[500];
        for (int turn = 1; turn <= 40; turn++) {
            Arrays.fill(values, turn * scene.size() + scene.rank());
            if (turn % 10 == 0) {
                file.writeAtAll(0, values, values.length, MPI.INT);
            } else {
                file.writeAt(0, values, values.length, MPI.INT);
            }
            file.readAt(0, values, values.length, MPI.INT);
            assertEquals(1, IntStream.of(values).distinct().count());
        }
        file.close();
    }

    void anInterruptLeavesTheFileOpen() {
        Thread.currentThread().interrupt();
        File file = scene.create("interrupted");
        scene.interleave(file, 0, 1, "native");
        file.write(new int[] {1}, 1, MPI.INT);
        Request pending = file.iWriteAll(new int[] {2, 3}, 2, MPI.INT);
        file.sync();
        pending.waitFor();
        int[] back = new int[3];
        file.readAtAll(0, back, 3, MPI.INT);
        file.close();
        assertTrue(Thread.interrupted());
        assertArrayEquals(new int[] {1, 2, 3}, back);
    }

    void theSizeCanBeSet() {
        File file = scene.create("sized");
        file.preallocate(5000);
        file.preallocate(10);
        assertEquals(5000, file.getSize());
        file.setSize(3L << 30);
        assertEquals(3L << 30, file.getSize());
        file.setSize(7);
        assertEquals(7, file.read(new byte[9], 9, MPI.BYTE).getCount(MPI.BYTE));
        file.close();
    }
}
