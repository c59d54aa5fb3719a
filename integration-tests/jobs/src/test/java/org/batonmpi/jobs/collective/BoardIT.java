package org.batonmpi.jobs.collective;

import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.batonmpi.Baton;
import org.batonmpi.cli.soak.ThisRank;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.spi.device.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Barriers and small allreduces on a communicator that has made so many that they go through shared memory. */
class BoardIT {
    private static final int CALLS_BEFORE_BOARD = 128;

    @ParameterizedTest
    @ValueSource(ints = {2, 5})
    void behavesAsMessagesDo(int ranks) {
        assertEquals(
                ranks,
                job(Ranks.class, ranks).run().assertSuccess().lines().stream()
                        .filter("checked"::equals)
                        .count());
    }

    @Test
    void aDeathFailsEveryRankThatWaits() {
        try (Running job = job(Survivors.class, 3).option("--keep-going").start()) {
            job.awaitLine("victim ready");
            job.rank(1).destroyForcibly();
            assertEquals(
                    2,
                    job.await().assertSuccess().lines().stream()
                            .filter("survived"::equals)
                            .count());
        }
    }

    private static TestJob job(Class<?> main, int ranks) {
        return TestJob.of(main, ranks).classPath(Distribution.home().resolve("lib/cli/*"));
    }

    private static long messagesSent() {
        return ThisRank.total(Snapshot.Route::messagesSent);
    }

    /** Makes barriers until rank 0 has sent nothing in two, which on the board it does unless it is late. */
    private static void takeToTheBoard(Intracomm comm) {
        for (int i = 0; i < CALLS_BEFORE_BOARD; i++) {
            comm.barrier();
        }
        for (long[] sent = {1}; sent[0] != 0; ) {
            long before = messagesSent();
            comm.barrier();
            comm.barrier();
            sent[0] = messagesSent() - before;
            comm.bcast(sent, 1, MPI.LONG, 0);
        }
    }

    static final class Ranks {
        public static void main(String[] args) throws InterruptedException, IOException {
            MPI.Init(args);
            COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            takeToTheBoard(COMM_WORLD);
            resultsHaveTheBitsOfTheNonblockingForm();
            aLateRankWakesTheOthersAndIsServedMeanwhile();
            unequalCountsFailAndTheNextCallWorks();
            aChosenNetworkCarriesThem();
            freeingUnmapsIt();
            revokingEndsTheWait();
            System.out.println("checked");
            MPI.Finalize();
        }

        /** Counts lie on both sides of what a slot holds, and ranks are late by about as long as the others linger. */
        private static void resultsHaveTheBitsOfTheNonblockingForm() {
            SplittableRandom common = new SplittableRandom(7);
            SplittableRandom own = new SplittableRandom(COMM_WORLD.getRank());
            for (int batch = 0; batch < 200; batch++) {
                double[][] in = new double[20][];
                double[][] out = new double[in.length][];
                for (int i = 0; i < in.length; i++) {
                    in[i] = own.doubles(common.nextInt(36), -1e9, 1e9).toArray();
                    out[i] = in[i].clone();
                    for (long until = System.nanoTime() + own.nextInt(40_000); System.nanoTime() < until; ) {
                        Thread.onSpinWait();
                    }
                    if (common.nextBoolean()) {
                        COMM_WORLD.allReduce(out[i], out[i].length, MPI.DOUBLE, MPI.SUM);
                    } else {
                        COMM_WORLD.allReduce(in[i], out[i], out[i].length, MPI.DOUBLE, MPI.SUM);
                    }
                }
                for (int i = 0; i < in.length; i++) {
                    COMM_WORLD
                            .iAllReduce(in[i], in[i].length, MPI.DOUBLE, MPI.SUM)
                            .waitFor();
                    assertArrayEquals(in[i], out[i]);
                }
            }
        }

        private static void aLateRankWakesTheOthersAndIsServedMeanwhile() throws InterruptedException {
            int[] large = new int[1 << 18];
            if (COMM_WORLD.getRank() == 0) {
                Request receive = COMM_WORLD.iRecv(large, large.length, MPI.INT, 1, 0);
                COMM_WORLD.barrier();
                assertTrue(receive.test(), "the barrier ended before the late rank had sent");
            } else if (COMM_WORLD.getRank() == 1) {
                Thread.sleep(100);
                COMM_WORLD.sSend(large, large.length, MPI.INT, 0, 0);
                COMM_WORLD.barrier();
            } else {
                COMM_WORLD.barrier();
            }
        }

        private static void unequalCountsFailAndTheNextCallWorks() {
            for (int odd : new int[] {3, 100}) {
                int count = COMM_WORLD.getRank() == 1 ? odd : 2;
                int[] failed = {0};
                try {
                    COMM_WORLD.allReduce(new int[count], count, MPI.INT, MPI.SUM);
                } catch (MPIException e) {
                    failed[0] = e.getErrorClass() == MPI.ERR_TRUNCATE ? 1 : 0;
                }
                COMM_WORLD.allReduce(failed, 1, MPI.INT, MPI.MAX);
                assertEquals(1, failed[0]);
            }
        }

        private static void aChosenNetworkCarriesThem() {
            if (COMM_WORLD.getRank() == 1) {
                Baton.transports().use("tcp");
            }
            long before = messagesSent();
            for (int i = 0; i < 100; i++) {
                int[] sum = {i};
                COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
                assertEquals(i * COMM_WORLD.getSize(), sum[0]);
            }
            assertTrue(messagesSent() - before >= 100);
            if (COMM_WORLD.getRank() == 1) {
                Baton.transports().use("auto");
            }
            takeToTheBoard(COMM_WORLD);
        }

        private static void freeingUnmapsIt() throws IOException {
            Intracomm comm = COMM_WORLD.dup();
            Set<String> before = smallSharedMappings();
            takeToTheBoard(comm);
            assertEquals(before.size() + 1, smallSharedMappings().size());
            comm.free();
            assertEquals(before, smallSharedMappings());
        }

        /** Rings, which come and go with connections, are larger. */
        private static Set<String> smallSharedMappings() throws IOException {
            Set<String> found = new HashSet<>();
            for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
                String[] ends = line.split("[- ]", 3);
                if (line.contains("/dev/shm/baton-")
                        && Long.parseLong(ends[1], 16) - Long.parseLong(ends[0], 16) <= 64 << 10) {
                    found.add(line);
                }
            }
            return found;
        }

        private static void revokingEndsTheWait() {
            Intracomm comm = COMM_WORLD.dup();
            takeToTheBoard(comm);
            COMM_WORLD.barrier();
            if (comm.getRank() == 0) {
                comm.revoke();
            }
            assertEquals(
                    MPI.ERR_REVOKED,
                    assertThrows(MPIException.class, comm::barrier).getErrorClass());
        }
    }

    static final class Survivors {
        public static void main(String[] args) {
            MPI.Init(args);
            COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            takeToTheBoard(COMM_WORLD);
            if (COMM_WORLD.getRank() == 1) {
                COMM_WORLD.recv(null, 0, MPI.INT, 0, 0);
                COMM_WORLD.recv(null, 0, MPI.INT, 2, 0);
                System.out.println("victim ready");
                new Semaphore(0).acquireUninterruptibly();
            }
            COMM_WORLD.send(null, 0, MPI.INT, 1, 0);
            for (int i = 0; i < 4; i++) {
                MPIException thrown =
                        assertThrows(MPIException.class, () -> COMM_WORLD.allReduce(new int[1], 1, MPI.INT, MPI.SUM));
                assertEquals(MPI.ERR_PROC_FAILED, thrown.getErrorClass(), thrown.getMessage());
            }
            System.out.println("survived");
            MPI.Finalize();
        }
    }
}
