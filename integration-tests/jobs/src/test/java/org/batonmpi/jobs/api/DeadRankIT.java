package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

/** What the survivors see when a rank is killed. */
class DeadRankIT {
    @Test
    void everyOperationWithTheDeadFailsAndTheRestRecover() {
        try (Running job = TestJob.of(Survivors.class, 4).option("--keep-going").start()) {
            job.awaitLine("posted");
            job.rank(2).destroyForcibly();
            job.awaitLine("agreeing");
            job.rank(0).destroyForcibly();
            assertEquals(
                    2,
                    job.await().assertSuccess().lines().stream()
                            .filter("left: [1, 3]"::equals)
                            .count());
        }
    }

    static final class Survivors {
        public static void main(String[] args) {
            MPI.Init(args);
            COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Intracomm others = COMM_WORLD.split(rank() == 2 ? 1 : 0, 0);
            Intracomm side = COMM_WORLD.dup();
            int[] data = new int[1 << 18];
            List<Request> pending = rank() == 2
                    ? List.of()
                    : List.of(
                            COMM_WORLD.iRecv(new int[1], 1, MPI.INT, 2, 0),
                            COMM_WORLD.iRecv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0),
                            COMM_WORLD.iSend(data, data.length, MPI.INT, 2, 0),
                            COMM_WORLD.iAllReduce(new int[1], 1, MPI.INT, MPI.SUM));
            side.barrier();
            waitToBeKilled(2, side, "posted");
            pending.forEach(request -> assertFails(MPI.ERR_PROC_FAILED, request::waitFor, "rank 2"));
            assertFails(MPI.ERR_PROC_FAILED, () -> COMM_WORLD.send(data, 1, MPI.INT, 2, 0));
            assertFails(MPI.ERR_PROC_FAILED, () -> COMM_WORLD.probe(MPI.ANY_SOURCE, 0));
            assertFails(MPI.ERR_PROC_FAILED, () -> COMM_WORLD.bcast(data, 1, MPI.INT, 0));
            assertFails(MPI.ERR_PROC_FAILED, COMM_WORLD::dup);
            assertArrayEquals(
                    new int[] {2}, Group.translateRanks(COMM_WORLD.getFailed(), new int[1], COMM_WORLD.getGroup()));
            assertArrayEquals(new int[] {0, 1, 3}, CommunicatorScenarios.members(others));
            COMM_WORLD.ackFailed();
            int next = rank() == 1 ? 3 : (rank() + 1) % 4;
            COMM_WORLD.sendRecvReplace(data, 1, MPI.INT, next, 1, MPI.ANY_SOURCE, 1);
            waitToBeKilled(0, others, "agreeing");
            assertEquals(0b0101, COMM_WORLD.agree(0b1111 & ~(1 << rank())));
            System.out.println("left: " + Arrays.toString(CommunicatorScenarios.members(COMM_WORLD.shrink())));
            MPI.Finalize();
        }

        /** The victim says when it is ready, once all the others have told it that they have come this far. */
        private static void waitToBeKilled(int victim, Intracomm comm, String ready) {
            if (rank() != victim) {
                comm.send(null, 0, MPI.INT, victim, 9);
                return;
            }
            for (int i = 1; i < comm.getSize(); i++) {
                comm.recv(null, 0, MPI.INT, MPI.ANY_SOURCE, 9);
            }
            System.out.println(ready);
            new Semaphore(0).acquireUninterruptibly();
        }
    }

    @Test
    void theDefaultHandlerEndsTheJobAndNamesTheDead() {
        try (Running job =
                TestJob.of(Unprepared.class, 2).option("--keep-going").start()) {
            job.awaitLine("ready");
            job.rank(1).destroyForcibly();
            Outcome outcome = job.await();
            assertEquals(MPI.ERR_PROC_FAILED, outcome.status(), outcome.err());
            assertTrue(
                    outcome.err().lines().anyMatch(line -> line.contains("MPIException") && line.contains("rank 1")),
                    outcome.err());
        }
    }

    static final class Unprepared {
        public static void main(String[] args) {
            MPI.Init(args);
            Survivors.waitToBeKilled(1, COMM_WORLD, "ready");
            COMM_WORLD.barrier();
        }
    }
}
