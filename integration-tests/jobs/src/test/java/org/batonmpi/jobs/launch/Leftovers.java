package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.batonmpi.harness.TestJob;

/** Checks that a job, which was given a temporary directory of its own, left nothing behind. */
final class Leftovers {
    private Leftovers() {}

    static TestJob confine(TestJob job, Path temporary) {
        return job.env("TMPDIR", temporary.toString()).jvm("-Djava.io.tmpdir=" + temporary);
    }

    static void assertNoFiles(Path temporary) {
        assertEquals(List.of(), List.of(temporary.toFile().list()));
    }

    static void awaitNone(List<ProcessHandle> processes, Path temporary) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
        while (processes.stream().anyMatch(Leftovers::runs) && System.nanoTime() < deadline) {
            Thread.sleep(5);
        }
        assertEquals(List.of(), processes.stream().filter(Leftovers::runs).toList());
        assertNoFiles(temporary);
    }

    /** An orphan that has ended counts as alive until the machine's first process collects it. */
    private static boolean runs(ProcessHandle process) {
        try {
            return !Files.readString(Path.of("/proc/" + process.pid() + "/stat"))
                    .contains(") Z ");
        } catch (IOException gone) {
            return false;
        }
    }
}
