package org.batonmpi.jobs.rma;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import mpi.MPI;
import mpi.Win;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

class RefusedAccessIT {
    @Test
    void aRefusalReachesItsOriginAndLeavesNobodyWaiting() {
        TestJob job = TestJob.of(Ranks.class, 2)
                .jvm("-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
                .timeout(Duration.ofMinutes(2));
        assertEquals(List.of("checked", "checked"), job.run().assertSuccess().lines());
    }

    static final class Ranks {
        private static final int LONGS = 6000;
        private static Object[] ballast;
        private static int rank;

        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            rank = MPI.COMM_WORLD.getRank();
            fullHeap();
            unlockAfterManyRefusals();
            System.out.println("checked");
            MPI.Finalize();
        }

        /** The target's heap is full for a while, and the accesses that come meanwhile wait for it. */
        private static void fullHeap() {
            long[] memory = new long[LONGS];
            Arrays.fill(memory, 1, LONGS, 5);
            Win win = new Win(memory, LONGS, 1, MPI.INFO_NULL, MPI.COMM_WORLD);
            win.setErrhandler(MPI.ERRORS_RETURN);
            long[] seen = new long[LONGS];
            if (rank == 1) {
                awaitTurn(memory, 1);
                fillHeap();
                for (long end = System.nanoTime() + 1_500_000_000; System.nanoTime() < end; ) {
                    LockSupport.parkNanos(1_000_000);
                }
                ballast = null;
                memory[0] = 2;
                awaitTurn(memory, 3);
            } else {
                win.lock(MPI.LOCK_SHARED, 1, 0);
                win.put(new long[] {1}, 1, MPI.LONG, 1, 0, 1, MPI.LONG);
                win.flush(1);
                while (seen[0] != 2) {
                    LockSupport.parkNanos(1_000_000_000);
                    win.get(seen, LONGS, MPI.LONG, 1, 0, LONGS, MPI.LONG);
                    win.flush(1);
                    assertEquals(5, seen[LONGS - 1]);
                }
                win.put(new long[] {3}, 1, MPI.LONG, 1, 0, 1, MPI.LONG);
                win.unlock(1);
            }
            win.fence(0);
            win.get(seen, LONGS, MPI.LONG, 1, 0, LONGS, MPI.LONG);
            win.fence(0);
            assertEquals(5, seen[LONGS - 1]);
            win.free();
        }

        private static void awaitTurn(long[] memory, long turn) {
            while (memory[0] != turn) {
                LockSupport.parkNanos(1_000_000);
                VarHandle.acquireFence();
            }
        }

        private static void fillHeap() {
            for (int bytes : new int[] {1 << 20, 16 << 10, 1 << 10}) {
                try {
                    while (true) {
                        ballast = new Object[] {ballast, new byte[bytes]};
                    }
                } catch (OutOfMemoryError e) {
                    // Smaller pieces fill the rest.
                }
            }
        }

        /** More reads are refused than an origin keeps pending. The lock must come back all the same. */
        private static void unlockAfterManyRefusals() {
            Win win = new Win(MPI.INFO_NULL, MPI.COMM_WORLD);
            win.setErrhandler(MPI.ERRORS_RETURN);
            win.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
            for (int i = 0; i < 32; i++) {
                win.get(new int[1], 1, MPI.INT, 0, 0, 1, MPI.INT);
            }
            Accesses.refused(MPI.ERR_RMA_RANGE, () -> win.unlock(0));
            win.free();
        }
    }
}
