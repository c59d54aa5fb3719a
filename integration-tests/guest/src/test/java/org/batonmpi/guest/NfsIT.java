package org.batonmpi.guest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.batonmpi.harness.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code mpi.File} between two clients of Linux's NFS server. {@code machine/start-nfs} describes the mounts. */
class NfsIT {
    /** A mount, and after a colon the hint {@code cache_mode}, if one is given. */
    private static final List<String> SETTINGS =
            List.of("v3", "v4", "noac", "nolock", "coarse", "mixed", "unknown", "v3:locked", "v4:locked", "full");

    @Test
    void twoClientsSeeOneFile(@TempDir Path work) {
        try (Guest guest = Guest.boot(work)) {
            guest.run("start-nfs").assertSuccess();
            Outcome outcome = guest.job("tcp", NfsRanks.class, SETTINGS).assertSuccess();
            assertEquals(SETTINGS.stream().map(setting -> setting + " passed").toList(), outcome.lines());
        }
    }
}
