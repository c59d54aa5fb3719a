package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;

import mpi.MPI;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PausedPeerIT {
    @ParameterizedTest
    @ValueSource(strings = {"tcp", "portals4"})
    void aStoppedRankIsWaitedForPastTheRouteTimeoutWithOneNotice(String netmod) throws InterruptedException {
        TestJob test =
                TestJob.of(Ranks.class, 2).netmod(netmod).option("--link-timeout", "400ms", "--route-timeout", "1s");
        try (Running job = test.start()) {
            job.awaitLine("connected");

            Running.whileStopped(job.rank(1), () -> {
                job.send("go");
                job.awaitLine("sending");
                job.awaitError("is waiting for rank 1");
                ExhaustionIT.Hog.pause(3_000_000_000L);
            });
            Outcome outcome = job.await().assertSuccess();

            assertEquals(
                    1,
                    outcome.err()
                            .lines()
                            .filter(line -> line.contains("is waiting for rank 1"))
                            .count(),
                    outcome::toString);
        }
    }

    static final class Ranks {
        public static void main(String[] args) {
            MPI.Init(args);
            int[] values = new int[1 << 20];
            MPI.COMM_WORLD.barrier();
            if (MPI.COMM_WORLD.getRank() == 0) {
                System.out.println("connected");
                IO.readln();
                System.out.println("sending");
                values[values.length - 1] = 7;
                MPI.COMM_WORLD.send(values, values.length, MPI.INT, 1, 0);
            } else {
                MPI.COMM_WORLD.recv(values, values.length, MPI.INT, 0, 0);
                assertEquals(7, values[values.length - 1]);
            }
            MPI.Finalize();
        }
    }
}
