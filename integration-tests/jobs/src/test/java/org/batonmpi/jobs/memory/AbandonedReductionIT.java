package org.batonmpi.jobs.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.invoke.VarHandle;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

class AbandonedReductionIT {
    @Test
    void aRankThatLeavesADirectReductionOwnsItsBuffersAgain() {
        TestJob job = TestJob.of(Ranks.class, 3).timeout(Duration.ofMinutes(5));
        assertEquals(
                3,
                job.run().assertSuccess().lines().stream()
                        .filter("checked"::equals)
                        .count());
    }

    @Test
    void ranksDoNotWaitForOneThatDiedInTheMiddle() {
        TestJob job = TestJob.of(Dying.class, 3).option("--keep-going").timeout(Duration.ofMinutes(5));
        assertEquals(List.of("heard", "heard"), job.run().lines());
    }

    static final class Dying {
        public static void main(String[] args) {
            MPI.Init(args);
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            LongBuffer in = MPI.newLongBuffer(Ranks.COUNT);
            LongBuffer out = MPI.newLongBuffer(Ranks.COUNT);
            int firstOfLast = Ranks.COUNT / 3 * 2;
            in.put(firstOfLast, 1);
            if (MPI.COMM_WORLD.getRank() == 2) {
                Thread.ofPlatform().start(() -> {
                    while (out.get(firstOfLast) == 0) {
                        LockSupport.parkNanos(50_000);
                        VarHandle.acquireFence();
                    }
                    Runtime.getRuntime().halt(9);
                });
            }
            MPIException failure = assertThrows(MPIException.class, () -> {
                while (true) {
                    MPI.COMM_WORLD.allReduce(in, out, Ranks.COUNT, MPI.LONG, MPI.SUM);
                }
            });
            Ranks.mark(out, Ranks.SPOILT);
            assertEquals(MPI.ERR_PROC_FAILED, failure.getErrorClass());
            MPI.COMM_WORLD.shrink().barrier();
            Ranks.assertMarked(out, Ranks.SPOILT, "a peer wrote after the call had returned");
            System.out.println("heard");
            MPI.Finalize();
        }
    }

    static final class Ranks {
        private static final int RANKS = 3;
        private static final int COUNT = 3 << 20;

        /** Every so many elements are looked at, among them the last of each rank's share. */
        private static final int STEP = 1 << 14;

        private static final long SPOILT = -1;

        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            LongBuffer in = MPI.newLongBuffer(COUNT);
            LongBuffer out = MPI.newLongBuffer(COUNT);
            int[] failures = {0};
            for (int round = 0; failures[0] < 30; round++) {
                assertTrue(round < 500, "the revocations came too late");
                failures[0] += revokeMidway(in, out, round % RANKS) ? 1 : 0;
                MPI.COMM_WORLD.allReduce(failures, 1, MPI.INT, MPI.MAX);
            }
            System.out.println("checked");
            MPI.Finalize();
        }

        /** Tells whether the reduction failed at this rank. */
        private static boolean revokeMidway(LongBuffer in, LongBuffer out, int revoker) throws InterruptedException {
            int rank = MPI.COMM_WORLD.getRank();
            int first = rank * (COUNT / RANKS);
            mark(in, rank + 1);
            in.put(first, 1);
            out.put(first, 0);
            Intracomm comm = MPI.COMM_WORLD.dup();
            MPI.COMM_WORLD.barrier();
            Thread watcher = Thread.ofPlatform().start(() -> {
                while (rank == revoker && out.get(first) == 0) {
                    LockSupport.parkNanos(50_000);
                    VarHandle.acquireFence();
                }
                if (rank == revoker) {
                    comm.revoke();
                }
            });
            boolean failed = false;
            try {
                comm.allReduce(in, out, COUNT, MPI.LONG, MPI.SUM);
                assertMarked(out, 1 + 2 + 3, "a reduction succeeded with a wrong value");
            } catch (MPIException e) {
                assertEquals(MPI.ERR_REVOKED, e.getErrorClass());
                failed = true;
            }
            mark(in, SPOILT);
            mark(out, SPOILT);
            watcher.join();
            MPI.COMM_WORLD.barrier();
            assertMarked(out, SPOILT, "a peer wrote after the call had returned");
            comm.free();
            return failed;
        }

        private static void mark(LongBuffer buffer, long value) {
            for (int i = STEP - 1; i < COUNT; i += STEP) {
                buffer.put(i, value);
            }
        }

        private static void assertMarked(LongBuffer buffer, long value, String message) {
            for (int i = STEP - 1; i < COUNT; i += STEP) {
                assertEquals(value, buffer.get(i), message);
            }
        }
    }
}
