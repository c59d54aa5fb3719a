package org.batonmpi.jobs.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.Session;
import org.batonmpi.harness.Ctl;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.mpi.session.HostFramework;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rank starts the shell and Config Admin when {@code baton ctl} first calls it, and no sooner. */
class ToolsOnDemandIT {
    @Test
    void onlyTheRanksThatAreCalledStartTheirTools(@TempDir Path directory) {
        Ctl ctl = new Ctl(directory);
        try (Running job = ctl.start(TestJob.of(Ranks.class, 3))) {
            job.awaitLine("session 0");
            assertEquals(2, ctl.run("jobs").assertSuccess().lines().size());
            job.send("listed");
            assertEquals("listed [0, 0, 0]", job.awaitLine("listed"));

            ctl.run("status", "--rank", 2).assertSuccess();
            job.send("asked");
            assertEquals("asked [2, 0, 2]", job.awaitLine("asked"));

            job.send("");
            job.awaitLine("session 1");
            assertEquals(2, ctl.run("jobs").assertSuccess().lines().size());
            assertTrue(ctl.run("use", "tcp").assertSuccess().out().contains("3 ranks use tcp"));
            job.send("moved");
            assertEquals("moved [2, 2, 2]", job.awaitLine("moved"));
            job.send("");
            job.await().assertSuccess();
        }
    }

    /** Answers each line with how many tools each rank has. An empty line ends a session, of which there are two. */
    static final class Ranks {
        public static void main(String[] args) throws IOException {
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (int number = 0; number < 2; number++) {
                try (Session session = Baton.session().open()) {
                    boolean first = session.world().getRank() == 0;
                    session.world().barrier();
                    if (first) {
                        System.out.println("session " + number);
                    }
                    while (answer(session, first ? input.readLine() : "")) {}
                }
            }
        }

        private static boolean answer(Session session, String line) {
            int[] length = {line.length()};
            session.world().bcast(length, 1, MPI.INT, 0);
            int[] own = {
                (int) Stream.of(HostFramework.context().getBundles())
                        .filter(bundle -> bundle.getSymbolicName().matches(".*\\.(shell|configadmin)"))
                        .count()
            };
            int[] all = new int[session.world().getSize()];
            session.world().gather(own, 1, MPI.INT, all, 1, MPI.INT, 0);
            if (!line.isEmpty()) {
                System.out.println(line + " " + Arrays.toString(all));
            }
            return length[0] > 0;
        }
    }
}
