package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Skips a test that needs something this machine lacks, with the reason. With {@code CI=true} the test fails. */
public final class Installed {
    private Installed() {}

    /** Goes on only if the thing is present. */
    public static void require(boolean present, String reason) {
        assertTrue(present || !"true".equals(System.getenv("CI")), reason);
        assumeTrue(present, reason);
    }
}
