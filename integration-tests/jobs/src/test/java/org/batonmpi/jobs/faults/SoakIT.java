package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import org.batonmpi.harness.Command;
import org.junit.jupiter.api.Test;

/** {@code baton soak}, as briefly as it can run. */
class SoakIT {
    @Test
    void everyNetmodMeetsEveryFaultAndNothingLeaks() {
        String out = Command.baton("soak", "--minutes", "0", "--seed", "1")
                .timeout(Duration.ofMinutes(5))
                .run()
                .assertSuccess()
                .out();
        System.out.print(out);
        for (String netmod : List.of("shm", "tcp", "portals4", "llc", "mxm")) {
            assertTrue(out.lines().anyMatch(line -> line.matches(netmod + "( +[1-9][0-9,]*){3}")), out);
        }
        assertFalse(out.contains(" 0 failovers"), out);
        assertTrue(out.contains("Verified: ") && out.contains("Flat: "), out);
    }

    @Test
    void refusesANegativeTime() {
        assertEquals(
                2,
                Command.baton("soak", "--minutes", "-1")
                        .run()
                        .assertErr("0 to 525600 minutes")
                        .status());
    }
}
