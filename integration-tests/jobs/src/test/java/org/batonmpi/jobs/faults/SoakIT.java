package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.harness.Command;
import org.batonmpi.jobs.fabrics.Offloading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code baton soak}, as briefly as it can run. */
class SoakIT {
    @Test
    void everyNetmodMeetsEveryFaultAndNothingLeaks() {
        soak();
    }

    @ParameterizedTest
    @EnumSource
    void lentReceivesSurviveEveryFault(Offloading providers) {
        String out = soak(providers.options());
        assertTrue(out.matches("(?s).*Netmods matched [1-9].*"), out);
    }

    private static String soak(String... options) {
        List<String> arguments = new ArrayList<>(List.of("soak", "--minutes", "0", "--seed", "1"));
        arguments.addAll(List.of(options));
        String out = Command.baton(arguments)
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
        return out;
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
