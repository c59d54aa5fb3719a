package org.batonmpi.clusters;

import java.nio.file.Path;
import java.time.Duration;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Broken links between hosts that have two networks. */
class BreaksIT {
    private static final Duration LINK_TIMEOUT = Duration.ofMillis(500);
    private static final int PARTITIONS = 200 - Weathering.RESETS;
    private static final int VICTIM = 1;

    @TempDir
    Path directory;

    @Test
    void twoHundredBreaksAndAStoppedRankLoseRepeatAndReorderNothing() throws Exception {
        String path = TestJob.classPathOf(Weathering.class) + ":"
                + Distribution.home().resolve("lib/cli/*");
        try (Hosts hosts = Hosts.create(directory, 3, 2);
                Running job = hosts.hydra(1, Distribution.baton(), "java", "-cp", path, Weathering.class.getName())
                        .env("BATON_LINK_TIMEOUT", LINK_TIMEOUT.toMillis() + "ms")
                        .timeout(Duration.ofMinutes(5))
                        .start()) {
            job.send("RESET");
            job.awaitLine("done");
            for (int i = 0; i < PARTITIONS; i++) {
                job.send("OUTLAST");
                job.awaitLine("flowing");
                if (i % 3 == 2) {
                    cutOffForAWhile(hosts, job);
                } else {
                    cutTheNetworkInUse(hosts, job);
                }
            }
            job.send("OUTLAST");
            job.awaitLine("flowing");
            Running.whileStopped(job.rank(VICTIM), () -> job.awaitError("is waiting for rank " + VICTIM));
            job.awaitLine("done");
            job.send("END");
            job.await().assertSuccess().lines().stream()
                    .filter(line -> line.startsWith("figures"))
                    .forEach(System.out::println);
        }
    }

    /** The network stays cut until whole rounds have passed, which they can only do on the other one. */
    private static void cutTheNetworkInUse(Hosts hosts, Running job) {
        // A rank inherits its launcher's socket on network 0, so only the other network tells.
        boolean second = Sockets.ofRanks(hosts, VICTIM, "established").stream()
                .anyMatch(local -> local.startsWith(Hosts.address(VICTIM, 1)));
        partition(hosts, second ? "net1" : "net0");
        job.awaitLine("done");
        heal(hosts);
    }

    private static void cutOffForAWhile(Hosts hosts, Running job) throws InterruptedException {
        partition(hosts, "net0, net1");
        Thread.sleep(LINK_TIMEOUT.multipliedBy(3));
        heal(hosts);
        job.awaitLine("done");
    }

    /** Drops what the other hosts send to the victim. The launcher, on the hub, still reaches it. */
    private static void partition(Hosts hosts, String interfaces) {
        nft(
                hosts,
                "add table ip cut; add chain ip cut in { type filter hook input priority 0; }; add rule ip cut in iifname { "
                        + interfaces + " } ip saddr != " + Hosts.address(253, 0) + " drop");
    }

    private static void heal(Hosts hosts) {
        nft(hosts, "delete table ip cut");
    }

    private static void nft(Hosts hosts, String script) {
        hosts.inNetworkOf(VICTIM, Tools.program("nft"), script).run().assertSuccess();
    }
}
