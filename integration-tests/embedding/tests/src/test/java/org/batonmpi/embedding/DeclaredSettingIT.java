package org.batonmpi.embedding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example netmod's setting, as the user of a plain program meets it. A low cost takes the route from shm. */
class DeclaredSettingIT {
    private static final String MISSPELT = "; the nearest is baton.unix.cost";

    private final Path bundle =
            Distribution.checkout().resolve("distribution/examples/osgi/netmod/target/example-netmod.jar");

    @TempDir
    Path directory;

    private TestJob job() {
        return TestJob.of(DeclaredSettingIT.class, 2).classPath(bundle);
    }

    private static void assertRoute(String netmod, TestJob job) {
        assertEquals(List.of(netmod, netmod), job.run().assertSuccess().lines());
    }

    @Test
    void isSetByFlagVariableOrPropertyOfWhichThePropertyWins() {
        assertRoute("shm", job());
        assertRoute("unix", job().env("BATON_UNIX_COST", " 50").env("BATON_HOME", "/opt"));
        assertRoute("unix", job().env("BATON_UNIX_COST", "9000").option("--unix-cost", "50"));
        assertRoute("unix", job().option("--unix-cost=9000", "-Dbaton.unix.cost=50"));
    }

    @Test
    void theLauncherRefusesAMisspeltNameOrABadValue() {
        job().option("--unix-cots", "50").run().assertStatus(2).assertErr("the nearest is --unix-cost");
        job().env("BATON_UNIX_COTS", "50").run().assertStatus(2).assertErr("BATON_UNIX_COTS" + MISSPELT);
        job().option("-Dbaton.unix.cots=50").run().assertStatus(2).assertErr("baton.unix.cots" + MISSPELT);
        job().option("--unix-cost", "low").run().assertStatus(2).assertErr("baton.unix.cost is 'low'");
        job().env("BATON_MXM_PROVIDR", "ucx").run().assertStatus(2).assertErr("the nearest is baton.mxm.provider");
    }

    @Test
    void aRankRefusesAMisspeltNameWithoutTheLauncher() {
        String path = TestJob.classPathOf(DeclaredSettingIT.class) + ":" + bundle;
        Command.baton("java", "-cp", path, DeclaredSettingIT.class.getName())
                .env("BATON_UNIX_COTS", "50")
                .run()
                .assertStatus(1)
                .assertErr("BATON_UNIX_COTS" + MISSPELT);
    }

    @Test
    void isInTheHelpAndTheCompletionsWhenItsJarIsOnTheClassPath() {
        String help = Command.baton("run", "--help", "-cp", bundle)
                .run()
                .assertSuccess()
                .out();
        assertTrue(help.contains("--unix-cost=COUNT") && help.contains("The cost of unix"), help);
        String without = Command.baton("run", "--help").run().assertSuccess().out();
        assertTrue(without.contains("--mxm-provider=auto|software"), without);
        assertFalse(without.contains("--unix-cost"), without);
        Outcome script =
                Command.baton("completion").env("CLASSPATH", bundle.toString()).run();
        assertTrue(script.assertSuccess().out().contains("--unix-cost"));
    }

    @Test
    void waitsForANetModThatCtlInstalls() {
        assertEquals("unix", routeAfterInstall("BATON_UNIX_COST", 0, ""));
        assertEquals("shm", routeAfterInstall("BATON_UNIX_COTS", 1, "BATON_UNIX_COTS" + MISSPELT));
    }

    private String routeAfterInstall(String variable, int status, String error) {
        TestJob job = TestJob.of(DeclaredSettingIT.class, 2).args("wait");
        try (Running running =
                job.env(variable, "50").env("TMPDIR", directory.toString()).start()) {
            running.awaitLine("waiting");
            ctl("install", bundle).assertStatus(status).assertErr(error);
            ctl("use", "auto").assertSuccess();
            running.closeInput();
            return running.await().assertSuccess().lines().getLast();
        }
    }

    private Outcome ctl(String command, Object argument) {
        return Command.baton("ctl", command, argument)
                .env("TMPDIR", directory.toString())
                .run();
    }

    public static void main(String[] arguments) throws IOException {
        MPI.Init(arguments);
        int rank = MPI.COMM_WORLD.getRank();
        if (arguments.length > 0 && rank == 0) {
            System.out.println("waiting");
            System.in.readAllBytes();
        }
        MPI.COMM_WORLD.barrier();
        System.out.println(Baton.transports().routeTo(1 - rank));
        MPI.COMM_WORLD.barrier();
        MPI.Finalize();
    }
}
