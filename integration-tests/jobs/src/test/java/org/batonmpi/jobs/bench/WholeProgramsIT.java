package org.batonmpi.jobs.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the whole programs for a few steps. The command fails unless each checksum is that of the C twin. */
class WholeProgramsIT {
    @TempDir
    private Path directory;

    @Test
    void eachAgreesWithItsTwin() throws IOException {
        List<String[]> lines = bench("headline", "unseen");
        assertEquals(3 * 10, lines.size(), "a line each for Baton, Open MPI and tuned Open MPI");
        for (String[] line : lines) {
            assertTrue(Double.parseDouble(line[7]) > 0, String.join(",", line));
            assertEquals(
                    line[5].equals("Baton"),
                    !line[14].isEmpty() && Double.parseDouble(line[14]) > 0,
                    "only a JVM compiles");
        }
    }

    @Test
    void theHeadlineAgreesOnThreeRanksOverTcp() throws IOException {
        List<String[]> lines = bench("--ranks", "3", "--netmod", "tcp");
        assertEquals(2 * 8, lines.size());
        assertEquals(8, lines.stream().filter(line -> line[5].endsWith(" TCP")).count());
    }

    private List<String[]> bench(String... words) throws IOException {
        Path csv = directory.resolve("out.csv");
        Command.baton(
                        "bench",
                        List.of(words),
                        "--rounds",
                        "1",
                        "--scale",
                        "0.002",
                        "--peer",
                        Tools.peer("openmpi"),
                        "--csv",
                        csv)
                .timeout(Duration.ofMinutes(5))
                .run()
                .assertSuccess();
        return Files.readAllLines(csv).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }
}
