package org.batonmpi.guest;

import static org.batonmpi.guest.Mount.WORLD;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.Info;
import mpi.MPI;

/** Checks that what the two ranks write into the same pages is all there, at both clients and on the server. */
record Writing(Mount mount) {
    private static final int BLOCK = 300;
    private static final int BLOCKS = 16;

    void independentWritesInterleave(String name) throws IOException {
        interleave(name, open(name), Mount::syncBarrierSync, (file, own) -> file.write(own, own.length, MPI.BYTE));
    }

    void collectiveWritesInterleave(String name) throws IOException {
        File merging = open(name);
        // Stripes that end within a page give both ranks a part of it to write.
        Info info = new Info();
        info.set("cb_buffer_size", "3000");
        merging.setInfo(info);
        interleave(name, merging, Mount::syncBarrierSync, (file, own) -> {
            file.writeAll(own, own.length, MPI.BYTE);
            byte[] back = new byte[own.length];
            file.readAtAll(0, back, back.length, MPI.BYTE);
            mount.expectBytes("the collective read", own, back);
        });
    }

    void nonblockingWritesOfThreadsInterleave(String name) throws IOException {
        interleave(name, open(name), Mount::syncBarrierSync, (file, own) -> {
            CompletableFuture<?>[] threads = new CompletableFuture<?>[4];
            int part = own.length / threads.length;
            for (int i = 0; i < threads.length; i++) {
                int start = i * part;
                byte[] bytes = Arrays.copyOfRange(own, start, start + part);
                Runnable write = i % 2 == 0
                        ? () -> file.iWriteAt(start, bytes, part, MPI.BYTE).waitFor()
                        : () -> file.writeAt(start, bytes, part, MPI.BYTE);
                threads[i] = CompletableFuture.runAsync(write, task -> new Thread(task).start());
            }
            CompletableFuture.allOf(threads).join();
        });
    }

    void writesThroughSeparateHandlesInterleave(String name) throws IOException {
        File alone = mount.open(MPI.COMM_SELF, name, Mount.CREATE, mount.hint());
        interleave(name, alone, Mount::syncBarrierSync, (file, own) -> file.write(own, own.length, MPI.BYTE));
    }

    void atomicWritesAreSeenAtOnceAndWhole(String name) throws IOException {
        File atomic = open(name);
        atomic.setAtomicity(true);
        interleave(name, atomic, _ -> WORLD.barrier(), (file, own) -> file.write(own, own.length, MPI.BYTE));

        File contended = open(name);
        contended.setAtomicity(true);
        contended.setView(0, MPI.INT, tile(MPI.INT, 1, 1000), "native");
        int[] values = new int[8];
        for (int turn = 1; turn <= 3; turn++) {
            Arrays.fill(values, 2 * turn + mount.rank);
            WORLD.barrier();
            contended.writeAt(0, values, values.length, MPI.INT);
            contended.readAt(0, values, values.length, MPI.INT);
            mount.expect(
                    "the number of writes seen",
                    1L,
                    IntStream.of(values).distinct().count());
        }
        contended.close();
    }

    /** The second round overwrites pages that both clients have read. */
    private void interleave(String name, File file, Consumer<File> publish, BiConsumer<File, byte[]> write)
            throws IOException {
        byte[] all = new byte[2 * BLOCKS * BLOCK];
        for (int round = 0; round < 2; round++) {
            byte[] own = new byte[BLOCKS * BLOCK];
            fill(all, round);
            for (int block = 0; block < BLOCKS; block++) {
                System.arraycopy(all, (2 * block + mount.rank) * BLOCK, own, block * BLOCK, BLOCK);
            }
            file.setView((long) mount.rank * BLOCK, MPI.BYTE, tile(MPI.BYTE, BLOCK, 2 * BLOCK), "native");
            write.accept(file, own);
            file.setView(0, MPI.BYTE, MPI.BYTE, "native");
            publish.accept(file);
            mount.expectContent(file, all);
            mount.expectOnServer(name, all);
            publish.accept(file);
        }
        file.close();
    }

    /** Each pass opens the file anew, and rank 1 writes last, so rank 0 must learn where the end is. */
    void appendsFollowEachOther(String name) throws IOException {
        mount.touch(name);
        byte[] all = fill(new byte[8 * BLOCK], 0);
        for (int pass = 0; pass < 2; pass++) {
            File file = mount.open(name, MPI.MODE_WRONLY | MPI.MODE_APPEND);
            mount.expect("the pointer", 4L * pass * BLOCK, file.getPosition());
            int start = (4 * pass + mount.rank) * BLOCK;
            file.writeOrdered(Arrays.copyOfRange(all, start, start + BLOCK), BLOCK, MPI.BYTE);
            for (int turn = 0; turn < 2; turn++) {
                if (turn == mount.rank) {
                    file.writeShared(Arrays.copyOfRange(all, start + 2 * BLOCK, start + 3 * BLOCK), BLOCK, MPI.BYTE);
                }
                WORLD.barrier();
            }
            file.close();
        }
        File file = mount.open(name, MPI.MODE_RDONLY);
        mount.expectContent(file, all);
        file.close();
        mount.expectOnServer(name, all);
    }

    /** Rank 0 resizes, while its client remembers the size from before rank 1's write. */
    void resizingSeesTheOtherClientsWrites(String name) throws IOException {
        byte[] bytes = fill(new byte[5000], 0);
        File file = open(name);
        file.writeAtAll(0, bytes, mount.rank * bytes.length, MPI.BYTE);
        Mount.syncBarrierSync(file);
        file.setSize(0);
        expectEverywhere(name, file, new byte[0]);

        file.writeAtAll(0, bytes, mount.rank * bytes.length, MPI.BYTE);
        Mount.syncBarrierSync(file);
        file.preallocate(9000);
        expectEverywhere(name, file, Arrays.copyOf(bytes, 9000));
        file.setSize(100);
        expectEverywhere(name, file, Arrays.copyOf(bytes, 100));

        File writer = mount.open(name, MPI.MODE_WRONLY);
        writer.preallocate(7000);
        writer.close();
        Mount.syncBarrierSync(file);
        expectEverywhere(name, file, Arrays.copyOf(Arrays.copyOf(bytes, 100), 7000));
        file.close();
    }

    private void expectEverywhere(String name, File file, byte[] expected) throws IOException {
        mount.expectContent(file, expected);
        mount.expectOnServer(name, expected);
        WORLD.barrier();
    }

    private File open(String name) throws IOException {
        mount.touch(name);
        return mount.open(name, MPI.MODE_RDWR);
    }

    private static Datatype tile(Datatype element, int count, int extentBytes) {
        Datatype tile = Datatype.createResized(Datatype.createContiguous(count, element), 0, extentBytes);
        tile.commit();
        return tile;
    }

    /** Gives no zeros, and at each place another value in each round. */
    private static byte[] fill(byte[] bytes, int round) {
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (1 + (7 * i + 13 * round) % 251);
        }
        return bytes;
    }
}
