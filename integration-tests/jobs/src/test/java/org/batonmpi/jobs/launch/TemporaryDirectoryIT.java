package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Ctl;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemporaryDirectoryIT {
    @TempDir
    Path temporary;

    /** With no free page the launcher notices. With a few it starts the rank, which runs out. */
    @ParameterizedTest
    @CsvSource({"0,2", "3,1"})
    void aFullOneIsNamed(int freePages, int status) {
        Tools.require(Command.of("unshare", "-rm", "true").run().status() == 0, "the right to make a mount namespace");
        String script = "mount -t tmpfs -o nr_blocks=" + (freePages + 1)
                + " tmpfs \"$TMPDIR\" && echo > \"$TMPDIR/filler\" && exec \"$@\"";
        List<String> job = TestJob.of(TemporaryDirectoryIT.class, 1).command().words();
        Outcome outcome = Command.of("unshare", "-rm", "sh", "-c", script, "sh", job)
                .env("TMPDIR", temporary.toString())
                .run();
        outcome.assertStatus(status).assertErr(temporary.toString(), "is full", "No space left", "set TMPDIR");
        assertFalse(outcome.err().contains("cannot install"), outcome::toString);
    }

    @Test
    void ctlFindsAJobByItAmongUnrelatedVariables() throws IOException {
        Ctl ctl = new Ctl(Files.createDirectory(temporary.resolve("a")));
        Path other = Files.createDirectory(temporary.resolve("b"));
        TestJob job = TestJob.of(TemporaryDirectoryIT.class, 1)
                .env("BATON_HOME", "/opt/baton")
                .env("BATON_VERSION", "1")
                .jvm("-Djava.io.tmpdir=" + other, "-Dbaton.version=1");
        try (Running running = ctl.start(job)) {
            running.awaitLine("started");
            ctl.awaitJob();
            assertEquals(1, new Ctl(other).run("jobs").assertSuccess().lines().size());
            running.closeInput();
            running.await().assertSuccess();
        }
    }

    public static void main(String[] args) throws IOException {
        MPI.Init(args);
        System.out.println("started");
        System.in.readAllBytes();
        MPI.Finalize();
    }
}
