package org.batonmpi.jobs.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowMemoryIT {
    private static final int BYTES = 200_000;

    @Test
    void freeReleasesAtOnceAndSharedWindowsAreShared() {
        check(TestJob.of(Ranks.class, 2));
    }

    @Test
    void withNoSharedMemoryASharedWindowFailsEverywhereAndAPrivateOneWorks(@TempDir Path directory) {
        check(TestJob.of(WithoutRoom.class, 2)
                .option("--shm-directory", directory.resolve("missing").toString()));
    }

    private static void check(TestJob job) {
        List<String> lines = job.jvm("-XX:TieredStopAtLevel=1")
                .timeout(Duration.ofMinutes(5))
                .run()
                .assertSuccess()
                .lines();
        assertEquals(List.of("checked", "checked"), lines);
    }

    private static Win allocate(int bytes, int flavor) {
        Win win = new Win(bytes, 1, MPI.INFO_NULL, MPI.COMM_WORLD, MPI.newByteBuffer(0), flavor);
        win.setErrhandler(MPI.ERRORS_RETURN);
        return win;
    }

    static final class Ranks {
        private static int rank;

        public static void main(String[] args) {
            MPI.Init(args);
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            rank = MPI.COMM_WORLD.getRank();
            underInterrupts();
            freeReleases(Win.FLAVOR_SHARED);
            freeReleases(Win.FLAVOR_PRIVATE);
            givenBufferOutlivesTheWindow();
            manyAtOnce();
            failsAlike();
            ByteBuffer kept = exchange(allocate(BYTES, Win.FLAVOR_SHARED));
            MPI.Finalize();
            System.gc();
            assertEquals(rank + 1, kept.getInt(BYTES - 4), "a window that was never freed keeps its memory");
            System.out.println("checked");
        }

        /** Stores into the peer's memory, and returns it. */
        private static ByteBuffer exchange(Win win) {
            ByteBuffer theirs = win.sharedQuery(1 - rank);
            theirs.putInt(theirs.capacity() - 4, rank + 1);
            win.fence(0);
            assertEquals(2 - rank, win.getBuffer().getInt(theirs.capacity() - 4));
            return theirs;
        }

        private static void freeReleases(int flavor) {
            Win win = allocate(BYTES, flavor);
            ByteBuffer theirs = exchange(win);
            ByteBuffer own = win.getBuffer();
            assertEquals(2, Holdings.mappings(BYTES));
            win.free();
            assertEquals(0, Holdings.mappings(BYTES));
            assertEquals(0, Holdings.descriptors(BYTES));
            assertThrows(IllegalStateException.class, () -> own.get(0));
            assertThrows(
                    IllegalStateException.class, () -> theirs.asLongBuffer().put(new long[1000]));
            MPIException sent = assertThrows(MPIException.class, () -> MPI.COMM_WORLD.send(own, 8, MPI.BYTE, rank, 0));
            assertEquals(MPI.ERR_BUFFER, sent.getErrorClass());
        }

        private static void givenBufferOutlivesTheWindow() {
            int bytes = 300_000;
            ByteBuffer given = MPI.newByteBuffer(bytes);
            Win win = new Win(bytes, 1, MPI.INFO_NULL, MPI.COMM_WORLD, given, Win.FLAVOR_SHARED);
            exchange(win);
            ByteBuffer view = win.getBuffer();
            assertEquals(2, Holdings.mappings(bytes));
            win.free();
            assertEquals(1, Holdings.mappings(bytes));
            assertEquals(2 - rank, view.getInt(bytes - 4));
            MPI.COMM_WORLD.bcast(given, bytes, MPI.BYTE, 0);
            assertEquals(2, given.getInt(bytes - 4));
        }

        private static void manyAtOnce() {
            List<Win> windows = new ArrayList<>();
            for (int i = 0; i < 270; i++) {
                windows.add(allocate(64, Win.FLAVOR_SHARED));
                exchange(windows.getLast());
            }
            assertEquals(0, Holdings.descriptors(64));
            windows.forEach(Win::free);
        }

        private static void underInterrupts() {
            Thread main = Thread.currentThread();
            AtomicBoolean stop = new AtomicBoolean();
            Thread pest = Thread.ofPlatform().daemon().start(() -> {
                while (!stop.get()) {
                    main.interrupt();
                    LockSupport.parkNanos(20_000);
                }
            });
            int interrupted = 0;
            for (int i = 0; i < 100; i++) {
                Win win = allocate(BYTES, Win.FLAVOR_SHARED);
                exchange(win);
                win.free();
                interrupted += Thread.interrupted() ? 1 : 0;
            }
            stop.set(true);
            while (pest.isAlive()) {
                Thread.yield();
            }
            Thread.interrupted();
            assertTrue(interrupted > 0);
            assertEquals(0, Holdings.mappings(BYTES));
        }

        private static void failsAlike() {
            ByteBuffer given = ByteBuffer.allocateDirect(rank == 1 ? BYTES : 0);
            MPIException failure = assertThrows(
                    MPIException.class,
                    () -> new Win(BYTES, 1, MPI.INFO_NULL, MPI.COMM_WORLD, given, Win.FLAVOR_SHARED));
            assertEquals(MPI.ERR_RMA_FLAVOR, failure.getErrorClass());
            assertTrue(failure.getMessage().contains("rank 1"), failure.getMessage());
            assertEquals(0, Holdings.mappings(BYTES) + Holdings.descriptors(BYTES));
        }
    }

    static final class WithoutRoom {
        public static void main(String[] args) {
            MPI.Init(args);
            Comm world = MPI.COMM_WORLD;
            world.setErrhandler(MPI.ERRORS_RETURN);
            MPIException failure = assertThrows(MPIException.class, () -> allocate(BYTES, Win.FLAVOR_SHARED));
            assertEquals(MPI.ERR_NO_MEM, failure.getErrorClass());
            assertTrue(failure.getMessage().contains("missing is no directory"), failure.getMessage());
            Win win = allocate(BYTES, Win.FLAVOR_PRIVATE);
            win.fence(0);
            win.put(new byte[] {7}, 1, MPI.BYTE, 1 - world.getRank(), 5L, 1, MPI.BYTE);
            win.fence(0);
            ByteBuffer own = win.getBuffer();
            assertEquals(7, own.get(5));
            win.free();
            assertThrows(IllegalStateException.class, () -> own.get(5));
            System.out.println("checked");
            MPI.Finalize();
        }
    }
}
