package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.partner;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import mpi.Comm;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.Session;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a process starts and ends MPI. */
class LifecycleIT {
    @Test
    void anUncaughtExceptionEndsTheJobThoughOtherThreadsLive() {
        assertEnds("throw", "rank 1", "IllegalStateException: out of cheese", "Ending.main(");
    }

    @Test
    void anErrorIsFatalByDefault() {
        assertEnds("mistake", "rank 1", "the destination is 9", "Ending.main(");
    }

    @Test
    void returningWithoutFinalizeIsReported() {
        assertEnds("return", "rank 1", "Finalize");
    }

    @Test
    void abortGivesTheJobItsStatus() {
        assertEquals(7, assertEnds("abort", "rank 1", "abort(7)").status());
    }

    private static Outcome assertEnds(String how, String... mentions) {
        Outcome outcome = TestJob.of(Ending.class, 2).args(how).run();
        assertNotEquals(0, outcome.status());
        assertEquals("", outcome.out());
        for (String mention : mentions) {
            assertTrue(outcome.err().contains(mention), outcome.err());
        }
        return outcome;
    }

    static final class Ending {
        public static void main(String[] args) {
            MPI.Init(args);
            if (rank() == 0) {
                COMM_WORLD.recv(null, 0, MPI.INT, 1, 0);
                return;
            }
            switch (args[0]) {
                case "throw" -> {
                    new Thread(new Semaphore(0)::acquireUninterruptibly).start();
                    throw new IllegalStateException("out of cheese");
                }
                case "mistake" -> {
                    // The mpiJava dialect throws whatever the handler is.
                    assertFails(MPI.ERR_RANK, () -> COMM_WORLD.Send(null, 0, 0, MPI.INT, 8, 0));
                    COMM_WORLD.send(null, 0, MPI.INT, 9, 0);
                }
                case "abort" -> COMM_WORLD.abort(7);
                default -> {
                    return;
                }
            }
            System.out.println("still running");
        }
    }

    @Test
    void aPlainProgramIsAJobOfOneRankAndLeavesNothing(@TempDir Path directory) throws IOException {
        Path temporary = Files.createDirectory(directory.resolve("with space"));
        String classPath = Distribution.classPath() + File.pathSeparator + System.getProperty("java.class.path");
        Outcome outcome = Command.of(
                        Distribution.java().toString(),
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        classPath,
                        Plain.class.getName())
                .run();
        assertEquals(List.of("0 of 1"), outcome.assertSuccess().lines());
        assertArrayEquals(new String[0], temporary.toFile().list());
    }

    static final class Plain {
        public static void main(String[] args) {
            assertFails(MPI.ERR_OTHER, COMM_WORLD::getRank, "MPI.Init");
            MPI.Init(args);
            System.out.println(rank() + " of " + COMM_WORLD.getSize());
            assertFails(MPI.ERR_RANK, () -> COMM_WORLD.send(null, 0, MPI.INT, 1, 0));
            MPI.Finalize();
            assertFails(MPI.ERR_OTHER, COMM_WORLD::barrier, "finalized");
            assertFails(MPI.ERR_OTHER, () -> MPI.Init(args), "finalized");
        }
    }

    @Test
    void aSessionReopensWithoutLeaksOrStrayMessages() {
        assertEquals("", TestJob.of(Reopening.class, 2).run().assertSuccess().err());
    }

    static final class Reopening {
        public static void main(String[] args) throws IOException {
            Comm stale = MPI.COMM_NULL;
            long[] early = {};
            for (int round = 0; round < 100; round++) {
                try (Session session = Baton.session().open()) {
                    assertFails(MPI.ERR_COMM, stale::barrier);
                    stale = session.world().dup();
                    int[] in = new int[1];
                    COMM_WORLD.send(new int[] {round}, 1, MPI.INT, partner(), 0);
                    COMM_WORLD.send(new int[] {-1}, 1, MPI.INT, partner(), 0);
                    COMM_WORLD.recv(in, 1, MPI.INT, partner(), 0);
                    assertEquals(round, in[0]);
                }
                early = round == 9 ? resources() : early;
            }
            // A leak of one a round would add 90. The tools, which start late, add a few.
            long[] late = resources();
            for (int i = 0; i < late.length; i++) {
                assertTrue(late[i] < early[i] + 30, Arrays.toString(early) + " grew to " + Arrays.toString(late));
            }
        }

        /** Returns the numbers of threads, descriptors and shared mappings. */
        private static long[] resources() throws IOException {
            long shared = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                    .filter(line -> line.contains(" rw-s "))
                    .count();
            return new long[] {Thread.getAllStackTraces().size(), new File("/proc/self/fd").list().length, shared};
        }
    }
}
