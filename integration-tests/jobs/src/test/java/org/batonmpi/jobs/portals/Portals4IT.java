package org.batonmpi.jobs.portals;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Ctl;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Portals4IT {
    @TempDir
    Path directory;

    @Test
    void aFloodWithLimitsOf16LosesAndReordersNothingAcrossSwaps() {
        TestJob flood = TestJob.of(Flood.class, 4)
                .netmod("portals4")
                .env("PTL_LIM_MAX_UNEXPECTED_HEADERS", "16")
                .env("PTL_LIM_MAX_LIST_SIZE", "16")
                .env("PTL_LIM_MAX_ENTRIES", "16")
                .args("6", "60", "shm", "portals4", "tcp", "portals4");
        String status = statusAfter(flood);
        assertTrue(status.matches("(?s).*\"portals4.portals.disabled\": ?[1-9].*"), status);
        assertTrue(status.matches("(?s).*\"portals4.retransmissions\": ?[1-9].*"), status);
    }

    /** One put at a time, because the reference library's UDP transport loses bursts. */
    @Test
    void runsBetweenProcessesOnLibportals() {
        String info = Command.baton("info")
                .env("BATON_PORTALS4_PROVIDER", "libportals")
                .run()
                .out();
        assumeTrue(info.contains("Sandia ABI"), "libportals is not installed");
        String status = statusAfter(TestJob.of(Flood.class, 2)
                .netmod("portals4")
                .option("--portals4-provider", "libportals")
                .option("--portals4-origin-events", "2")
                .env("PTL_IFACE_NAME", "lo")
                .args("1", "10"));
        assertTrue(status.contains("Sandia ABI"), status);
        assertTrue(status.matches("(?s).*\"portals4.sends.long\": ?[1-9].*"), status);
    }

    private String statusAfter(TestJob flood) {
        Ctl ctl = new Ctl(directory);
        try (Running job = ctl.start(flood)) {
            assertEquals("received over portals4", job.awaitLine("received"));
            ctl.awaitJob();
            String status = ctl.run("status", "--json").assertSuccess().out();
            job.send("");
            job.await().assertSuccess();
            return status;
        }
    }
}
