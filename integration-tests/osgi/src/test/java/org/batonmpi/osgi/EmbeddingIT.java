package org.batonmpi.osgi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.batonmpi.Session;
import org.batonmpi.Transports;
import org.batonmpi.spi.device.DeviceProvider;
import org.batonmpi.spi.process.ProcessManager;
import org.batonmpi.testkit.Footprint;
import org.batonmpi.testkit.PaxExam;
import org.batonmpi.testkit.Ranks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;

/** Baton as a guest in somebody else's framework. */
@ExtendWith(PaxExam.class)
@Ranks(value = 2, jvmOptions = "-XX:TieredStopAtLevel=1")
public class EmbeddingIT {
    /** Only the test's bundle can see this class. */
    record Private(String text) implements Serializable {}

    @Test
    public void reopensAHundredTimesWithNothingLeakedOrCarriedOver(BundleContext context) {
        Container container = new Container(context);
        Footprint before = null;
        for (int round = -2; round < 100; round++) {
            before = round == 0 ? Footprint.take() : before;
            try (Session session = container.open()) {
                Intracomm world = session.world();
                int peer = 1 - world.getRank();
                int[] number = {round};
                world.sendRecvReplace(number, 1, MPI.INT, peer, 1, peer, MPI.ANY_TAG);
                assertEquals(round, number[0]);
                if (round % 2 != 0) {
                    session.transports().use("tcp");
                }
                // Nobody receives this. The next round would, if it survived.
                world.send(new int[] {Integer.MIN_VALUE}, 1, MPI.INT, peer, 2);
                world.probe(peer, 2);
            }
        }
        before.awaitNoGrowth();
    }

    @Test
    public void deliversAnObjectOfAPrivateClassAndNamesAMissingOne(BundleContext context) throws Exception {
        Container container = new Container(context);
        assertThrows(ClassNotFoundException.class, () -> container.bundle("mpi").loadClass(Private.class.getName()));
        try (Session session = container.open()) {
            Intracomm world = session.world();
            if (world.getRank() == 0) {
                world.send(new Object[] {new Private("hello")}, 1, MPI.OBJECT, 1, 0);
                world.send(new Object[] {objectOfAClassOnlyThisRankHas()}, 1, MPI.OBJECT, 1, 0);
            } else {
                Object[] box = new Object[1];
                world.recv(box, 1, MPI.OBJECT, 0, 0);
                assertEquals(new Private("hello"), box[0]);
                MPIException failure = assertThrows(MPIException.class, () -> world.recv(box, 1, MPI.OBJECT, 0, 0));
                assertTrue(failure.getMessage().contains("OnlyOnRankZero"), failure::toString);
            }
            world.barrier();
        }
    }

    private static Object objectOfAClassOnlyThisRankHas() throws Exception {
        Path directory = Files.createTempDirectory("classes");
        Path source = Files.writeString(
                directory.resolve("OnlyOnRankZero.java"),
                "public class OnlyOnRankZero implements java.io.Serializable {}");
        assertEquals(
                0,
                java.util.spi.ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, source.toString()));
        try (var loader = new java.net.URLClassLoader(
                new java.net.URL[] {directory.toUri().toURL()}, null)) {
            return loader.loadClass("OnlyOnRankZero").getConstructor().newInstance();
        }
    }

    @Test
    public void followsConfigAdminWithoutRestartingTheCore(BundleContext context) throws Exception {
        Container container = new Container(context);
        DeviceProvider core = container.service(DeviceProvider.class);
        container.underTraffic((session, traffic) -> {
            Transports transports = container.service(Transports.class);
            int rank = session.world().getRank();
            for (String netmod : List.of(" TCP", "shm", "tcp")) {
                if (rank == 1) {
                    container
                            .service(ConfigurationAdmin.class)
                            .getConfiguration(DeviceProvider.PID, "?")
                            .update(FrameworkUtil.asDictionary(Map.of("netmod", netmod)));
                }
                Container.await(
                        "the route is " + netmod,
                        () -> transports.routeTo(1 - rank).equalsIgnoreCase(netmod.strip()));
                traffic.awaitProgress();
                session.world().barrier();
            }
            assertSame(core, container.service(DeviceProvider.class));
        });
    }

    @Test
    public void leavesNothingOnceItsBundlesStop(BundleContext context) throws Exception {
        Container container = new Container(context);
        // The connection to the launcher outlives the bundles.
        container.service(ProcessManager.class).job();
        List<Bundle> bundles = container.bundles("").stream()
                .filter(bundle -> bundle != container.bundle("pmi"))
                .toList();
        stop(bundles);
        Footprint before = Footprint.take();
        String signals = caughtSignals();
        for (boolean closesFirst : new boolean[] {true, false}) {
            for (Bundle bundle : bundles) {
                bundle.start();
            }
            Session session = container.open();
            Traffic traffic = new Traffic();
            traffic.visitEveryNetmod(session);
            traffic.close();
            if (closesFirst) {
                session.close();
            }
            container.bundle("mpi").stop();
            stop(bundles);
            assertFalse(session.isOpen());
            before.awaitNoGrowth();
            assertEquals(signals, caughtSignals());
        }
        container.service(ProcessManager.class).finish();
    }

    @Test
    public void runsTheStaticInterfaceFromABundleAndThrowsRatherThanExits(BundleContext context) {
        MPI.Init(new String[0]);
        assertSame(new Container(context).bundle("mpi"), FrameworkUtil.getBundle(MPI.class));
        assertThrows(MPIException.class, () -> MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 99, 0));
        int[] sum = {MPI.COMM_WORLD.getRank() + 1};
        MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
        assertEquals(3, sum[0]);
        MPI.Finalize();
    }

    private static void stop(List<Bundle> bundles) throws Exception {
        for (Bundle bundle : bundles.reversed()) {
            bundle.stop();
        }
    }

    private static String caughtSignals() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("SigCgt"))
                .findAny()
                .orElseThrow();
    }
}
