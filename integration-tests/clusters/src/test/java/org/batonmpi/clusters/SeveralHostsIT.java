package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs across hosts under Hydra. */
class SeveralHostsIT {
    @TempDir
    Path directory;

    @Test
    void threeHostsSwapNetmodsAndTakeALateOneIntoUse() throws IOException {
        Path llc = Distribution.home().resolve("lib/baton-netmod-llc.jar");
        String path = Stream.of(Distribution.classPath().split(":"))
                        .filter(jar -> !jar.endsWith("-llc.jar"))
                        .collect(Collectors.joining(":"))
                + ":" + TestJob.classPathOf(LateNetmod.class) + ":"
                + LateNetmod.writeDoor(directory.resolve("door.jar"));
        try (Hosts hosts = Hosts.create(directory, 3, 1)) {
            Outcome outcome = hosts.hydra(
                            2,
                            Distribution.java(),
                            "--enable-native-access=ALL-UNNAMED",
                            "-XX:+PerfDisableSharedMem",
                            "-cp",
                            path,
                            LateNetmod.class.getName(),
                            llc.toUri())
                    .run()
                    .assertSuccess();
            assertEquals(
                    List.of(
                            "self shm" + " tcp".repeat(4),
                            "self" + " portals4".repeat(5),
                            "self" + " mxm".repeat(5),
                            "self" + " tcp".repeat(5),
                            "self shm" + " tcp".repeat(4),
                            "self" + " llc".repeat(5)),
                    outcome.lines());
        }
    }

    @Test
    void aPairThatDoesNotGetTheNetmodAskedForSaysWhy() throws IOException {
        try (Hosts hosts = Hosts.create(directory, 2, 1)) {
            Outcome outcome = hosts.hydra(1, TestJob.rankCommand(Tour.class))
                    .env("BATON_NETMOD", "shm")
                    .run()
                    .assertSuccess();

            assertEquals(List.of("self tcp"), outcome.lines());
            outcome.assertErr("uses tcp and not shm for rank", "shm does not reach it on another host");
        }
    }

    @Test
    void containersOnOneKernelUseSharedMemoryOnlyIfTheyShareADirectory() throws IOException {
        try (Hosts hosts = Hosts.create(directory, 2, 1)) {
            hosts.shareKernel();
            assertEquals(
                    List.of("self shm"),
                    hosts.hydra(1, TestJob.rankCommand(Tour.class))
                            .run()
                            .assertSuccess()
                            .lines());
            List<String> apart = new ArrayList<>(TestJob.rankCommand(Tour.class));
            apart.add(2, "-Djava.io.tmpdir=/dev/shm");
            String routes = hosts.hydra(2, apart).run().assertSuccess().out();
            assertTrue(routes.matches("self shm (?!shm)\\w+ (?!shm)\\w+\n"), routes);
        }
    }

    @Test
    void findsTheReachableAddressBehindASharedBridgeAndADeadNetwork() throws IOException {
        try (Hosts hosts = Hosts.create(directory, 2, 2)) {
            for (int host = 0; host < 2; host++) {
                hosts.ip(
                        host,
                        "link add docker0 up type veth peer name container0",
                        "link set container0 up",
                        "address add 172.17.0.1/16 dev docker0");
                hosts.connect(host, 1, false);
            }
            assertEquals(
                    List.of("self tcp"),
                    hosts.hydra(1, TestJob.rankCommand(Tour.class))
                            .run()
                            .assertSuccess()
                            .lines());
        }
    }

    @Test
    void aFailureListsWhatWasTried() throws IOException {
        try (Hosts hosts = Hosts.create(directory, 2, 2)) {
            hosts.connect(1, 1, false);
            Outcome outcome = hosts.hydra(1, TestJob.rankCommand(ScaleIT.Neighbours.class))
                    .env("BATON_INTERFACE", "net1")
                    .env("BATON_ROUTE_TIMEOUT", "2s")
                    .run();
            assertNotEquals(0, outcome.assertErr("tried 10.77.1.").status());
        }
    }

    @ParameterizedTest
    @CsvSource({"net1, 10.77.1.", "10.77.1.0/24, 10.77.1.", "fd77::/64, [fd77::"})
    void theSettingPicksTheNetwork(String setting, String addressPrefix) throws IOException {
        try (Hosts hosts = Hosts.create(directory, 2, 3)) {
            for (int host = 0; host < 2; host++) {
                hosts.ip(host, "address add fd77::" + (host + 1) + "/64 dev net2 nodad");
            }
            try (Running job = hosts.hydra(1, TestJob.rankCommand(Tour.class), "pause")
                    .env("BATON_INTERFACE", setting)
                    .start()) {
                job.awaitLine("self tcp");
                List<String> connections = Sockets.ofRanks(hosts, 1, "established");
                assertFalse(connections.isEmpty());
                assertTrue(
                        connections.stream().allMatch(local -> local.startsWith(addressPrefix)), connections::toString);
                job.send("go");
                job.await().assertSuccess();
            }
        }
    }
}
