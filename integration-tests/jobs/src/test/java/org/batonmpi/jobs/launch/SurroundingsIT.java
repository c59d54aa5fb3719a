package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurroundingsIT {
    /** Set -Dtest.jobs=200 for the long form. */
    private static final int STAGGERED_JOBS = Integer.getInteger("test.jobs", 2);

    @TempDir
    Path temporary;

    @ParameterizedTest
    @ValueSource(strings = {"size=64m", "size=1m", "ro"})
    void worksWithLittleSharedMemory(String mountOptions) {
        Outcome outcome = withMounts(
                "mount -t tmpfs -o " + mountOptions + " tmpfs /dev/shm",
                TestJob.of(Ring.class, 4).command().words());
        assertTrue(outcome.assertSuccess().out().startsWith("sum 6 over "), outcome::toString);
        assertTrue(
                outcome.err().lines().filter(line -> line.contains("/dev/shm")).count() <= 1, outcome::toString);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void worksWithoutNativeAccess(String netmod) {
        Outcome outcome = TestJob.of(Ring.class, 2)
                .netmod(netmod)
                .jvm("--illegal-native-access=deny")
                .run();
        assertEquals(List.of("sum 1 over " + netmod), outcome.assertSuccess().lines());
    }

    @Test
    void worksInstalledReadOnlyUnderAPathWithSpacesInAnEmptyEnvironment() throws IOException {
        Path home = Files.createDirectory(temporary.resolve("my tools (100%)"));
        Path link = Files.createSymbolicLink(temporary.resolve("baton"), home.resolve("bin/baton"));
        Outcome outcome = withMounts(
                "mount --bind -o ro '" + Distribution.home() + "' '" + home + "' && ! touch '" + home
                        + "/x' 2>/dev/null",
                List.of(
                        "env",
                        "-i",
                        "JAVA_HOME=" + System.getProperty("java.home"),
                        link.toString(),
                        "run",
                        "-n",
                        "2",
                        "-cp",
                        TestJob.classPathOf(Ring.class),
                        Ring.class.getName()));
        assertEquals(List.of("sum 1 over shm"), outcome.assertSuccess().lines());
        assertEquals("", outcome.err());
    }

    @Test
    void startsFromItsCachesUntilAJarChanges() throws IOException {
        Path home = temporary.resolve("baton");
        Command.of("cp", "-r", Distribution.home(), home).run().assertSuccess();
        String cache = temporary.resolve("cache").toString();
        Command.of(home.resolve("bin/baton"), "optimize")
                .env("XDG_CACHE_HOME", cache)
                .run()
                .assertSuccess();
        Command job = Command.of(
                        home.resolve("bin/baton"),
                        "run",
                        "-n",
                        1,
                        "-J-verbose:class",
                        "-cp",
                        TestJob.classPathOf(Ring.class),
                        Ring.class.getName())
                .env("XDG_CACHE_HOME", cache);
        assertTrue(job.run().assertSuccess().out().contains(" mpi.MPI source: shared objects file"));
        Path jar = home.resolve("lib/baton-mpi.jar");
        Files.write(jar, Files.readAllBytes(jar));
        assertTrue(job.run().assertSuccess().out().contains(" mpi.MPI source: file:"));
    }

    @Test
    void jobsOfEightRunTwoAtATimeExitStaggeredAndLeaveNothing() {
        for (int job = 0; job < STAGGERED_JOBS; job += 2) {
            try (Running first = ring(job).start();
                    Running second = ring(job + 1).start()) {
                for (Outcome outcome : List.of(first.await(), second.await())) {
                    assertEquals(new Outcome(0, "sum 28 over shm\n", ""), outcome);
                }
            }
            Leftovers.assertNoFiles(temporary);
        }
    }

    @Test
    void thirtyTwoRanksNeedNoFlags() {
        assertEquals(
                List.of("sum 496 over shm"),
                TestJob.of(Ring.class, 32)
                        .timeout(Duration.ofMinutes(5))
                        .run()
                        .assertSuccess()
                        .lines());
    }

    private TestJob ring(int salt) {
        return Leftovers.confine(TestJob.of(Ring.class, 8), temporary).args(Integer.toString(salt));
    }

    private static Outcome withMounts(String mounts, List<String> words) {
        Tools.require(Command.of("unshare", "-rm", "true").run().status() == 0, "the right to make a mount namespace");
        return Command.of("unshare", "-rm", "sh", "-c", mounts + " && exec \"$@\"", "sh", words)
                .run();
    }
}
