package org.batonmpi.jobs.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the benchmark's warm cases for an instant, which checks their payloads. Nothing here depends on speed. */
class BenchIT {
    private static final List<String> BRIEFLY =
            List.of("--rounds", "1", "--warm-up", "1", "--time", "1", "--share-jobs");

    @Test
    void everyCallRunsOnBatonAndOnTheTwin(@TempDir Path directory) throws IOException {
        Path csv = directory.resolve("out.csv");
        Path svg = directory.resolve("out.svg");
        String cases =
                "latency echo:1001,300k stream match:50 unexpected:50 waitany:50 strided nested ssend sendrecv probe mprobe persistent "
                        + "barrier bcast reduce allreduce iallreduce barrier-allreduce reducescatter scan exscan gather gatherv scatter scatterv "
                        + "allgather allgatherv alltoall alltoallv dup split put get fetchop write:64k start";
        Outcome outcome = bench(cases, "--peer", Tools.peer("openmpi"), "--csv", csv, "--svg", svg)
                .assertSuccess();
        assertTrue(outcome.out().contains("Geometric mean"), outcome.out());
        List<String> rows = Files.readAllLines(csv);
        assertEquals(
                1 + 3 * cases.split("[ ,]").length, rows.size(), "a line each for Baton, Open MPI and tuned Open MPI");
        rows.stream().skip(1).forEach(row -> assertTrue(Double.parseDouble(row.split(",")[7]) > 0, row));
        assertTrue(Files.readString(svg).contains("echo 1001 B"));
    }

    @Test
    void takesEachKindOfBuffer() {
        Outcome outcome = bench("echo:33 stream --buffer direct,plain,heap,segment,mpijava --no-peers")
                .assertSuccess();
        assertEquals(2 + 2 * 5, outcome.lines().size(), outcome.out());
    }

    @Test
    void measuresWhatHasNoTwin() {
        Outcome outcome = bench("object threads:2 swap:3 first-use cold-allreduce alloc --no-peers")
                .assertSuccess();
        assertEquals(2 + 6, outcome.lines().size(), outcome.out());
    }

    @Test
    void reportsAFailedCaseAndGoesOn() {
        Outcome outcome =
                bench("echo:256m latency -J-Xmx64m --no-peers").assertStatus(1).assertErr("OutOfMemoryError");
        assertTrue(outcome.out().matches("(?s).*echo 256 MiB[^\n]*failed.*latency 8 B[^\n]*\\d \\|\n"), outcome.out());
    }

    @Test
    void namesMistakesBeforeItRuns() {
        bench("latency --netmod pigeon").assertStatus(2).assertErr("pigeon", "shm");
        bench("first-use --netmod auto").assertStatus(2).assertErr("needs a netmod");
        bench("--scale 0").assertStatus(2).assertErr("--scale must be above 0");
        bench("latency --peer /no/such/mpi").assertStatus(2).assertErr("/no/such/mpi/bin/mpicc");
    }

    private static Outcome bench(String words, Object... more) {
        return Command.baton("bench", BRIEFLY, List.of(words.split(" ")), List.of(more))
                .timeout(Duration.ofMinutes(5))
                .run();
    }
}
