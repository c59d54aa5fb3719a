package org.batonmpi.jobs.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

class MpiJavaIT {
    @Test
    void theDialectBehavesAsSpecified() throws IOException {
        try (InputStream expected = MpiJavaIT.class.getResourceAsStream("mpijava-tour.txt")) {
            assertEquals(
                    new String(expected.readAllBytes(), StandardCharsets.UTF_8),
                    TestJob.of(MpiJavaTour.class, 4)
                            .option("--mpj-arguments", "on")
                            .args("mine")
                            .run()
                            .assertSuccess()
                            .out());
        }
    }
}
