package org.batonmpi.jobs.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Ctl;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples as source files, as their comments say to. */
class ExamplesIT {
    @Test
    void hello() {
        assertEquals(
                Set.of("Hello from rank 0 of 2", "Hello from rank 1 of 2"),
                Set.copyOf(run("Hello", 2).lines()));
    }

    @Test
    void pi() {
        assertEquals(List.of("pi is about 3.1415927"), run("Pi", 2).lines());
    }

    @Test
    void ring() {
        assertEquals(
                List.of("2 hops, the last over shm", "4 hops, the last over tcp"),
                run("Ring", 2).lines());
    }

    @Test
    void counterGoesOnThroughTheTutorialsSwaps(@TempDir Path temporary) {
        Ctl ctl = new Ctl(temporary);
        Path source = Distribution.checkout().resolve("distribution/examples/Counter.java");
        try (Running job = Command.baton("run", "-n", 2, source, 600)
                .env("TMPDIR", temporary.toString())
                .start()) {
            job.awaitLine("round trips over shm");
            for (String netmod : List.of("tcp", "shm")) {
                ctl.run("use", netmod).assertSuccess();
                job.awaitLine("round trips over " + netmod);
            }
        }
    }

    @Test
    void recover() {
        assertEquals(
                List.of("The sum is 499999500000, finished by 2 ranks"),
                run("Recover", 3, "--keep-going").lines());
    }

    private static Outcome run(String name, int ranks, String... options) {
        List<Object> words = new ArrayList<>(List.of("run", "-n", ranks));
        words.addAll(List.of(options));
        words.add(Distribution.checkout().resolve("distribution/examples/" + name + ".java"));
        return Command.baton(words.toArray()).run().assertSuccess();
    }
}
