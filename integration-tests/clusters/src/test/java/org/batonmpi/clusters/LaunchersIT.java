package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on one host under other MPIs' launchers, which stay inside that host's namespace. */
class LaunchersIT {
    @TempDir
    static Path directory;

    private static Hosts hosts;

    @BeforeAll
    static void makeHost() throws IOException {
        hosts = Hosts.create(directory, 1, 1);
    }

    @AfterAll
    static void removeHost() {
        if (hosts != null) {
            hosts.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpich", "openmpi"})
    void plainJavaJoinsTheJobAndSwaps(String launcher) {
        String path = Distribution.classPath() + ":" + TestJob.classPathOf(Tour.class);
        Outcome outcome = mpiexec(launcher, 3, Distribution.java(), "-cp", path, Tour.class.getName(), "tcp")
                .run();
        assertEquals(
                List.of("self shm shm", "self tcp tcp"), outcome.assertSuccess().lines());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpich", "openmpi"})
    void theWrapperIsQuietAndSessionsReopen(String launcher) {
        assertEquals(
                new Outcome(0, "self shm\nself shm\n", ""),
                mpiexec(launcher, 2, TestJob.rankCommand(Reopening.class)).run());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpich", "openmpi"})
    void abortEndsTheJobWithItsCode(String launcher) {
        mpiexec(launcher, 2, TestJob.rankCommand(Tour.class), "abort").run().assertStatus(7);
    }

    @Test
    void aMissingPmixLibraryIsAnError() {
        Outcome outcome = mpiexec("openmpi", 2, TestJob.rankCommand(Tour.class))
                .env("BATON_PMIX_LIBRARY", "libabsent.so")
                .run();
        assertNotEquals(0, outcome.assertErr("libabsent.so cannot be loaded").status());
        assertEquals("", outcome.out());
    }

    @Test
    void spawnsUnderHydraAndBatonRun() {
        for (Command job : List.of(
                mpiexec("mpich", 1, TestJob.rankCommand(Family.class)),
                TestJob.of(Family.class, 1).command())) {
            assertEquals(
                    List.of("2 children got 4 characters"),
                    job.run().assertSuccess().lines());
        }
    }

    private static Command mpiexec(String launcher, int ranks, Object... words) {
        List<String> options = launcher.equals("openmpi")
                ? List.of("--allow-run-as-root", "--oversubscribe", "--bind-to", "none")
                : List.of();
        return hosts.on(0, Tools.peer(launcher).resolve("bin/mpiexec"), options, "-n", ranks, Arrays.asList(words));
    }
}
