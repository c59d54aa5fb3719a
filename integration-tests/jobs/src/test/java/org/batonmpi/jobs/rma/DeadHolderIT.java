package org.batonmpi.jobs.rma;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CountDownLatch;
import mpi.MPI;
import mpi.Win;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

class DeadHolderIT {
    @Test
    void ranksThatWaitForALockOrACollectiveHearThatItsHolderDied() {
        try (Running job = TestJob.of(Ranks.class, 4).option("--keep-going").start()) {
            job.awaitLine("holding");
            assertTrue(job.rank(3).destroyForcibly());
            assertEquals(3, job.await().lines().stream().filter("heard"::equals).count());
        }
    }

    static final class Ranks {
        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            int rank = MPI.COMM_WORLD.getRank();
            Win win = new Win(new int[1], 1, 1, MPI.INFO_NULL, MPI.COMM_WORLD);
            win.setErrhandler(MPI.ERRORS_RETURN);
            if (rank == 3) {
                win.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
            }
            MPI.COMM_WORLD.bcast(new int[1], 1, MPI.INT, 3);
            MPI.COMM_WORLD.gather(new int[4], 1, MPI.INT, 3);
            if (rank == 3) {
                System.out.println("holding");
                new CountDownLatch(1).await();
            }
            if (rank < 2) {
                Accesses.refused(MPI.ERR_PROC_FAILED, () -> win.lock(MPI.LOCK_SHARED, 0, 0));
            }
            Accesses.refused(
                    MPI.ERR_PROC_FAILED, () -> MPI.COMM_WORLD.allReduce(new double[9000], 9000, MPI.DOUBLE, MPI.SUM));
            System.out.println("heard");
            MPI.Finalize();
        }
    }
}
