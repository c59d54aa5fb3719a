package org.batonmpi.jobs.rma;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.LongBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.MPI;
import mpi.Win;
import org.batonmpi.Baton;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

class WindowIT {
    @Test
    void everyAccessAndEpochWorksOnBothPathsAndThroughSwaps() {
        List<String> lines = TestJob.of(Ranks.class, 4)
                .jvm("-XX:TieredStopAtLevel=1")
                .timeout(Duration.ofMinutes(5))
                .run()
                .assertSuccess()
                .lines();
        assertEquals(4, lines.stream().filter("checked"::equals).count());
    }

    static final class Ranks {
        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            int rank = MPI.COMM_WORLD.getRank();
            shared(rank);
            dynamic(rank);
            allocated(true);
            inArray();
            if (rank == 2) {
                Baton.transports().use("tcp");
            }
            allocated(rank != 2);
            throughSwaps(rank);
            System.out.println("checked");
            MPI.Finalize();
        }

        private static Win allocate(int longs, int flavor) {
            Win win = new Win(longs, 1, MPI.INFO_NULL, MPI.COMM_WORLD, MPI.newLongBuffer(0), flavor);
            win.setErrhandler(MPI.ERRORS_RETURN);
            return win;
        }

        private static void allocated(boolean mapped) {
            Win win = allocate(Accesses.LONGS, Win.FLAVOR_PRIVATE);
            if (mapped) {
                assertEquals(8 * Accesses.LONGS, win.sharedQuery(0).capacity());
            } else {
                Accesses.refused(MPI.ERR_RMA_FLAVOR, () -> win.sharedQuery(0));
            }
            new Accesses(win, win.getBuffer().asLongBuffer()).checkAll();
        }

        private static void inArray() {
            long[] memory = new long[Accesses.LONGS];
            new Accesses(new Win(memory, memory.length, 1, MPI.INFO_NULL, MPI.COMM_WORLD), LongBuffer.wrap(memory))
                    .checkAll();
        }

        private static void throughSwaps(int rank) throws InterruptedException {
            AtomicBoolean stop = new AtomicBoolean(rank != 0);
            AtomicInteger swaps = new AtomicInteger();
            MPI.COMM_WORLD.barrier();
            Thread swapper = Thread.ofPlatform().start(() -> {
                while (!stop.get()) {
                    Baton.transports().use(swaps.get() % 2 == 0 ? "tcp" : "shm");
                    swaps.incrementAndGet();
                }
            });
            int[] seen = {0};
            while (seen[0] < 6) {
                inArray();
                assertTrue(rank != 0 || swapper.isAlive(), "a swap failed");
                seen[0] = swaps.get();
                MPI.COMM_WORLD.bcast(seen, 1, MPI.INT, 0);
            }
            stop.set(true);
            swapper.join();
            MPI.COMM_WORLD.barrier();
        }

        private static void shared(int rank) {
            Win win = allocate(1, Win.FLAVOR_SHARED);
            win.sharedQuery((rank + 1) % 4).putLong(0, rank + 1);
            win.fence(0);
            assertEquals((rank + 3) % 4 + 1, win.getBuffer().getLong(0));
            win.free();
            Accesses.refused(MPI.ERR_WIN, () -> win.fence(0));
        }

        private static void dynamic(int rank) {
            Win win = new Win(MPI.INFO_NULL, MPI.COMM_WORLD);
            win.setErrhandler(MPI.ERRORS_RETURN);
            int[] first = new int[5];
            int[] second = new int[5];
            win.attach(first, 5);
            win.attach(second, 5);
            long address = win.getAddress(second);
            int next = (rank + 1) % 4;
            win.fence(0);
            win.put(new int[] {rank + 1}, 1, MPI.INT, next, address + 16, 1, MPI.INT);
            win.fence(0);
            assertEquals((rank + 3) % 4 + 1, second[4]);
            win.put(new int[] {6, 6}, 2, MPI.INT, next, 16, 2, MPI.INT);
            Accesses.refused(MPI.ERR_RMA_RANGE, () -> win.fence(0));
            assertEquals(0, first[4]);
            win.detach(second);
            win.fence(0);
            win.get(first, 1, MPI.INT, next, address, 1, MPI.INT);
            Accesses.refused(MPI.ERR_RMA_RANGE, () -> win.fence(0));
            win.free();
        }
    }
}
