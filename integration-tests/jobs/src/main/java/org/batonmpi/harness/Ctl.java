package org.batonmpi.harness;

import java.nio.file.Path;
import java.util.List;

/**
 * Runs {@code baton ctl} on one job.
 *
 * @param temporary the job's temporary directory, which hides the machine's other jobs
 */
public record Ctl(Path temporary) {
    /** Starts the job that the commands are for. */
    public Running start(TestJob job) {
        return job.env("TMPDIR", temporary.toString()).start();
    }

    /** Runs a command. */
    public Outcome run(Object... arguments) {
        return command(arguments).run();
    }

    /** Returns a command. */
    public Command command(Object... arguments) {
        return Command.baton("ctl", List.of(arguments)).env("TMPDIR", temporary.toString());
    }

    /** Waits until the job is listed, which is about a second after {@code MPI.Init}. */
    public void awaitJob() {
        awaitOutput("org.batonmpi.", "jobs");
    }

    /** Runs a command until its output has the part, and returns that output. */
    public String awaitOutput(String part, Object... arguments) {
        for (long deadline = System.nanoTime() + Command.DEFAULT_TIMEOUT.toNanos(); ; ) {
            Outcome outcome = run(arguments);
            if (outcome.out().contains(part)) {
                return outcome.out();
            }
            if (System.nanoTime() > deadline) {
                throw new AssertionError("'" + part + "' never came: " + outcome);
            }
        }
    }
}
