package org.batonmpi.guest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code mxm} and {@code llc} between two hosts, on Soft-RoCE: the kernel's verbs device in software. */
class RdmaIT {
    /** How often a job goes through its swaps. */
    private static final int ROUNDS = Integer.getInteger("rdma.rounds", 3);

    private static final String ON_UCX = "mxm: UCX \\S+ over RDMA \\(rc_verbs/rxe%d:1\\), on the device";
    private static final String ON_LIBFABRIC =
            "llc: libfabric \\S+ over RDMA \\(verbs;ofi_rxm on rxe%d\\), on the device";
    private static final String ON_TCP = "tcp: TCP, off the device";
    private static final String REUSED = "2 payloads, 0 registrations";
    private static final String KILLED = "2 transfers failed";

    private static Guest guest;

    /** Whose builds of UCX and libfabric the ranks load. */
    enum Libraries {
        DEBIAN,
        CONDA_FORGE;

        String profile() {
            // UCX 1.13 drops Soft-RoCE's datagrams without this.
            String common = "ulimit -l unlimited; export UCX_UD_VERBS_ETH_DGID_CHECK=n; ";
            if (this == DEBIAN) {
                return common;
            }
            Path lib = Tools.peer("mpich").resolve("lib");
            guest.mirror(Tools.peer("mpich"));
            return common + "export BATON_UCX_LIBRARY='" + lib.resolve("libucp.so.0") + "' BATON_LIBFABRIC_LIBRARY='"
                    + lib.resolve("libfabric.so.1") + "'; ";
        }
    }

    @BeforeAll
    static void boot(@TempDir Path work) {
        guest = Guest.boot(work);
    }

    @AfterAll
    static void halt() {
        if (guest != null) {
            guest.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void isTheDefaultAndSurvivesSwapsAndADeath(Libraries libraries) {
        prepare(libraries.profile(), 0);
        List<String> swaps = Collections.nCopies(ROUNDS, List.of("tcp", "llc", "mxm", "llc", "tcp", "mxm")).stream()
                .flatMap(List::stream)
                .toList();
        Outcome outcome = job("auto", "route", "reuse", "llc", "route", "reuse", swaps, "kill");
        List<String> expected =
                new ArrayList<>(List.of(ON_UCX.formatted(0), REUSED, "llc", ON_LIBFABRIC.formatted(0), REUSED));
        expected.addAll(swaps);
        expected.add(KILLED);
        assertLinesMatch(expected, outcome.lines(), outcome::toString);
    }

    @ParameterizedTest
    @EnumSource
    void triesTheOtherLibraryBeforeTcp(Libraries libraries) {
        prepare(libraries.profile(), 0);
        guest.setProfile("h1", libraries.profile() + "export UCX_TLS=tcp,self");
        Outcome outcome = job("auto", "route", "kill").assertErr("mxm cannot use RDMA: UCX_TLS=tcp,self");
        assertLinesMatch(List.of(ON_LIBFABRIC.formatted(0), KILLED), outcome.lines(), outcome::toString);
    }

    @ParameterizedTest
    @EnumSource
    void fallsBackWhenLittleMemoryMayBeLocked(Libraries libraries) {
        prepare(libraries.profile() + "ulimit -l 8192; unprivileged=yes", 0);
        Outcome outcome = job("auto", "route").assertErr("mxm cannot use RDMA", "llc cannot use RDMA");
        assertEquals(2, count(outcome, "ulimit -l is 8192 KiB"), outcome::toString);
        assertEquals(List.of(ON_TCP), outcome.lines());
    }

    /** The netmod that was asked for keeps the route, on its next provider. */
    @Test
    void fallsBackWhenTheDevicesDoNotReachEachOther() {
        prepare("", 1, 2);
        guest.setProfile("h1", Libraries.DEBIAN.profile() + "export UCX_NET_DEVICES=rxe1:1");
        guest.setProfile("h2", Libraries.DEBIAN.profile() + "export UCX_NET_DEVICES=rxe2:1");
        Outcome outcome = job("mxm", "route");
        assertEquals(1, count(outcome, "over RDMA (rxe1:1) got no answer"), outcome::toString);
        assertEquals(List.of("mxm: software fabric over TCP, off the device"), outcome.lines());
    }

    @Test
    void takesTheDeviceOfTheInterfaceThatIsNamed() {
        prepare(Libraries.CONDA_FORGE.profile() + "export BATON_INTERFACE=203.0.113.8/30", 1, 2);
        Outcome outcome = job("auto", "route", "llc", "route");
        assertLinesMatch(
                List.of(ON_UCX.formatted(2), "llc", ON_LIBFABRIC.formatted(2)), outcome.lines(), outcome::toString);
    }

    @Test
    void goesOnWhenTheRdmaNetworkFails() {
        prepare(Libraries.DEBIAN.profile() + "export BATON_INTERFACE=d0", 1);
        Outcome outcome = job("auto", "route", "link-down", "route");
        assertLinesMatch(List.of(ON_UCX.formatted(1), "survived", ON_TCP), outcome.lines(), outcome::toString);
    }

    private static void prepare(String profile, Integer... devices) {
        guest.run("start-rdma", List.of(devices)).assertSuccess();
        guest.setProfile("h1", profile);
        guest.setProfile("h2", profile);
    }

    private static Outcome job(String netmod, Object... steps) {
        return guest.job(netmod, RdmaRanks.class, steps).assertSuccess();
    }

    private static long count(Outcome outcome, String text) {
        return outcome.err().lines().filter(line -> line.contains(text)).count();
    }
}
