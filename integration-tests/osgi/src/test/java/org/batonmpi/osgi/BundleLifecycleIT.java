package org.batonmpi.osgi;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.batonmpi.Session;
import org.batonmpi.Transports;
import org.batonmpi.testkit.Footprint;
import org.batonmpi.testkit.PaxExam;
import org.batonmpi.testkit.Ranks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** Netmod and provider bundles come and go under numbered traffic. */
@ExtendWith(PaxExam.class)
@Ranks(2)
public class BundleLifecycleIT {
    private static final List<String> NETMODS = List.of("llc", "mxm", "portals4", "shm", "tcp");
    private static final int UPDATES = 50;

    @Test
    public void stopsStartsUpdatesAndUninstallsNetmodsDownToTheOnlyOne(BundleContext context) throws Exception {
        Container container = new Container(context);
        for (Bundle bundle : container.bundles("netmod.")) {
            if (!bundle.getSymbolicName().endsWith(".shm")
                    && !bundle.getSymbolicName().endsWith(".tcp")) {
                bundle.uninstall();
            }
        }
        container.underTraffic((session, traffic) -> {
            // The lower rank leads a pair's swaps, so each side takes a turn.
            for (int turn = 0; turn < 2; turn++) {
                if (session.world().getRank() == turn) {
                    session.transports().use("shm");
                    disturb(container, session.transports(), traffic, 1 - turn);
                }
                session.world().barrier();
            }
            List<WeakReference<ClassLoader>> old = new ArrayList<>();
            for (int i = 0; i < 5; i++) {
                old.add(container.update(container.bundle("netmod.shm")));
                old.add(container.update(container.bundle("netmod.tcp")));
                traffic.awaitProgress();
            }
            Container.awaitCollected("netmods that both ranks updated at once", old);
        });
    }

    private static void disturb(Container container, Transports transports, Traffic traffic, int peer)
            throws Exception {
        Bundle shm = container.bundle("netmod.shm");
        Bundle tcp = container.bundle("netmod.tcp");
        List<WeakReference<ClassLoader>> old = new ArrayList<>();
        Consumer<String> expect = netmod -> {
            traffic.awaitProgress();
            assertEquals(netmod, transports.routeTo(peer));
        };
        expect.accept("shm");
        shm.stop();
        expect.accept("tcp");
        shm.start();
        transports.use("shm");
        expect.accept("shm");
        old.add(container.update(shm));
        transports.use("shm");
        expect.accept("shm");

        old.add(Container.loaderOf(shm));
        shm.uninstall();
        container.refresh();
        expect.accept("tcp");
        assertEquals(List.of("tcp"), transports.available());

        tcp.stop();
        assertEquals(List.of(), transports.available());
        long stalledAt = traffic.rounds();
        Thread.sleep(200);
        assertTrue(traffic.rounds() <= stalledAt + 2, "messages flow with no netmod");
        tcp.start();
        expect.accept("tcp");
        old.add(container.update(tcp));
        expect.accept("tcp");

        old.add(Container.loaderOf(tcp));
        tcp.uninstall();
        container.refresh();
        container.context().installBundle(shm.getLocation()).start();
        expect.accept("shm");
        container.context().installBundle(tcp.getLocation()).start();
        Container.awaitCollected("shm and tcp", old);
    }

    @Test
    public void swapsBetweenEveryOrderedPairOfNetmods(BundleContext context) throws Exception {
        new Container(context).underTraffic((session, traffic) -> {
            Transports transports = session.transports();
            assertEquals(NETMODS, transports.available());
            int rank = session.world().getRank();
            int pairs = 0;
            for (String from : NETMODS) {
                for (String to :
                        NETMODS.stream().filter(name -> !name.equals(from)).toList()) {
                    boolean asks = pairs++ % 2 == rank;
                    for (String netmod : List.of(from, to)) {
                        if (asks) {
                            transports.use(netmod);
                        }
                        session.world().barrier();
                        traffic.awaitProgress();
                        assertEquals(netmod, transports.routeTo(1 - rank), from + " to " + to);
                        session.world().barrier();
                    }
                }
            }
            assertEquals(20, pairs);
        });
    }

    @Test
    public void keepsNoSocketOfANetmodThatItHasLeft(BundleContext context) throws Exception {
        new Container(context).underTraffic((session, traffic) -> {
            traffic.awaitProgress();
            session.world().barrier();
            Footprint before = Footprint.take();
            session.world().barrier();
            for (String netmod : List.of("tcp", "shm")) {
                if (session.world().getRank() == 0) {
                    session.transports().use(netmod);
                }
                session.world().barrier();
                assertEquals(
                        netmod, session.transports().routeTo(1 - session.world().getRank()));
                session.world().barrier();
            }
            for (int looks = 0; sockets(Footprint.take()) > sockets(before); looks++) {
                assertTrue(looks < 1000, "a socket stays open");
                Thread.sleep(10);
            }
        });
    }

    private static long sockets(Footprint footprint) {
        return footprint.descriptors().stream()
                .filter(target -> target.startsWith("socket:"))
                .count();
    }

    @Test
    @Ranks(
            value = 2,
            jvmOptions = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dbaton.netmod=mxm"},
            timeoutSeconds = 900)
    public void leaksNothingWhenEachNetmodAndProviderIsUpdatedFiftyTimes(BundleContext context) throws Exception {
        Container container = new Container(context);
        Map<String, String> netmodByBundle = new TreeMap<>(Map.of(
                "provider.api", "portals4",
                "provider.software", "portals4",
                "provider.libportals", "portals4",
                "provider.ucx", "mxm",
                "provider.libfabric", "llc"));
        NETMODS.forEach(netmod -> netmodByBundle.put("netmod." + netmod, netmod));
        assertEquals(
                container.bundles("netmod.").size()
                        + container.bundles("provider.").size(),
                netmodByBundle.size());
        container.underTraffic((session, traffic) -> {
            for (Map.Entry<String, String> entry : netmodByBundle.entrySet()) {
                Updates updates = new Updates(container, session, traffic, entry.getKey(), entry.getValue());
                // An endpoint opens at its first use and then stays, and the route may fall back on any netmod.
                traffic.visitEveryNetmod(session);
                updates.run(2);
                Footprint before = Footprint.take();
                updates.run(UPDATES);
                // UCX maps a peer's pool of large buffers when it first needs it. A leak would be one an update.
                int lazyMappings = entry.getValue().equals("mxm") ? 4 : 0;
                assertDoesNotThrow(() -> before.awaitNoGrowth(lazyMappings), entry.getKey());
                session.world().barrier();
            }
        });
    }

    /** Rank 0 updates a bundle while the netmod that it serves carries the traffic. */
    private record Updates(Container container, Session session, Traffic traffic, String bundle, String netmod) {
        void run(int times) throws BundleException {
            session.world().barrier();
            if (session.world().getRank() == 0) {
                List<WeakReference<ClassLoader>> old = new ArrayList<>();
                for (int i = 0; i < times; i++) {
                    use();
                    old.add(container.update(container.bundle(bundle)));
                }
                use();
                Container.awaitCollected(bundle, old);
            }
            session.world().barrier();
        }

        private void use() {
            session.transports().use(netmod);
            traffic.awaitProgress();
            assertEquals(netmod, session.transports().routeTo(1));
        }
    }
}
