package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;
import org.batonmpi.Baton;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Locks that a rank takes into {@code Finalize}. Under shm the windows are mapped, and under tcp they are not. */
class AbandonedLockIT {
    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void onlyTheRequestsThatTheHolderKeepsOutFail(String netmod) {
        assertEquals(
                List.of("checked"),
                TestJob.of(Locks.class, 3).netmod(netmod).run().assertSuccess().lines());
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void theHoldersExceptionIsShown(String netmod) {
        Outcome outcome = TestJob.of(Finally.class, 2)
                .netmod(netmod)
                .run()
                .assertErr("IllegalStateException: bad input")
                .assertErr("rank 1 has called Finalize without unlocking the window of rank 0");
        assertNotEquals(0, outcome.status());
    }

    private static Win allocate() {
        return new Win(8, 1, MPI.INFO_NULL, MPI.COMM_WORLD, MPI.newByteBuffer(0), Win.FLAVOR_PRIVATE);
    }

    static final class Locks {
        public static void main(String[] args) {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            Win written = allocate();
            Win read = allocate();
            for (Win window : List.of(written, read)) {
                window.setErrhandler(MPI.ERRORS_RETURN);
                window.getBuffer().put(0, (byte) (10 + world.getRank()));
            }
            if (world.getRank() == 1) {
                written.lock(MPI.LOCK_EXCLUSIVE, 2, 0);
                read.lockAll(0);
            }
            world.barrier();
            if (world.getRank() == 0) {
                if (Baton.transports().routeTo(2).equals("shm")) {
                    assertEquals(12, written.sharedQuery(2).get(0));
                } else {
                    assertThrows(MPIException.class, () -> written.sharedQuery(2));
                }
                assertAbandoned(2, () -> written.lock(MPI.LOCK_EXCLUSIVE, 2, 0));
                assertAbandoned(2, () -> written.lock(MPI.LOCK_SHARED, 2, 0));
                assertAbandoned(2, () -> written.lockAll(0));
                // Nobody holds these, and the failed lockAll has given them back.
                assertReadable(written, MPI.LOCK_EXCLUSIVE, 0);
                assertReadable(written, MPI.LOCK_EXCLUSIVE, 1);
                for (int rank = 0; rank < 3; rank++) {
                    int target = rank;
                    for (int round = 0; round < 2; round++) {
                        assertReadable(read, MPI.LOCK_SHARED, target);
                        assertAbandoned(target, () -> read.lock(MPI.LOCK_EXCLUSIVE, target, 0));
                    }
                }
                System.out.println("checked");
            }
            MPI.Finalize();
        }

        private static void assertAbandoned(int target, Executable lock) {
            assertEquals(
                    "rank 1 has called Finalize without unlocking the window of rank " + target,
                    assertThrows(MPIException.class, lock).getMessage());
        }

        private static void assertReadable(Win window, int lockType, int target) {
            byte[] value = {0};
            window.lock(lockType, target, 0);
            window.get(value, 1, MPI.BYTE, target, 0L, 1, MPI.BYTE);
            window.unlock(target);
            assertEquals(10 + target, value[0]);
        }
    }

    static final class Finally {
        public static void main(String[] args) {
            MPI.Init(args);
            try {
                Win window = allocate();
                if (MPI.COMM_WORLD.getRank() == 1) {
                    window.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
                    MPI.COMM_WORLD.barrier();
                    throw new IllegalStateException("bad input");
                }
                MPI.COMM_WORLD.barrier();
                window.lock(MPI.LOCK_SHARED, 0, 0);
            } finally {
                MPI.Finalize();
            }
        }
    }
}
