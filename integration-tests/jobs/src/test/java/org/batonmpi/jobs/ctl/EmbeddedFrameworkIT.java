package org.batonmpi.jobs.ctl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.Session;
import org.batonmpi.harness.Ctl;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.mpi.session.HostFramework;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.BundleWiring;

/** The framework of a plain program, in which the core's classes are the class path's and a netmod's are its own. */
class EmbeddedFrameworkIT {
    private static final String IMPORTS =
            "org.batonmpi.spi,org.batonmpi.spi.netmod,javax.management,java.util.concurrent";

    @TempDir
    Path directory;

    @Test
    void anUpdatedNetmodIsCollectedAndTheCoreCanBeRestarted() {
        assertEquals(
                new Outcome(0, "checked\nchecked\n", ""),
                TestJob.of(Updates.class, 2).run());
    }

    @Test
    void aNetmodOnTheClassPathMayImportPackagesOfTheJdk() throws IOException {
        Path jar = Builds.tcp(
                directory.resolve("other + (1).jar"),
                Map.of("Bundle-SymbolicName", "org.example.other", "Import-Package", IMPORTS));
        assertEquals(
                new Outcome(0, "active\n", ""),
                TestJob.of(ShowsOther.class, 1).classPath(jar).run());
    }

    @Test
    void theToolsServeConfigAdminScrAndThePackagesOfTheJdk() throws IOException {
        Ctl ctl = new Ctl(directory);
        try (Running job = ctl.start(TestJob.of(NumberedRing.class, 2))) {
            job.awaitLine("running");
            ctl.run(
                            "shell",
                            "admin = ($.context getService ($.context getServiceReference"
                                    + " org.osgi.service.cm.ConfigurationAdmin));"
                                    + " values = (new java.util.Hashtable); $values put netmod tcp;"
                                    + " ($admin getConfiguration org.batonmpi '?') update $values")
                    .assertSuccess();
            ctl.awaitOutput("\"netmod\":\"tcp\"", "status", "--json");
            ctl.awaitOutput("org.batonmpi.core.Core", "shell", "scr:list");
            ctl.run("install", Builds.tcp(directory.resolve("tcp.jar"), Map.of("Import-Package", IMPORTS)))
                    .assertSuccess();
            job.send("stop");
            assertEquals("", job.await().assertSuccess().err());
        }
    }

    private static Bundle bundle(String name) {
        return Stream.of(HostFramework.context().getBundles())
                .filter(bundle -> name.equals(bundle.getSymbolicName()))
                .findAny()
                .orElseThrow();
    }

    static final class ShowsOther {
        public static void main(String[] args) {
            System.out.println(bundle("org.example.other").getState() == Bundle.ACTIVE ? "active" : "not active");
        }
    }

    static final class Updates {
        public static void main(String[] args) throws BundleException, InterruptedException {
            try (Session session = Baton.session().open()) {
                assertSame(MPI.class.getClassLoader(), loaderOf("org.batonmpi.core"));
                session.world().barrier();
                assertEquals(
                        "shm", session.transports().routeTo(1 - session.world().getRank()));
                session.world().barrier();
                WeakReference<ClassLoader> old = new WeakReference<>(loaderOf("org.batonmpi.netmod.shm"));
                bundle("org.batonmpi.netmod.shm").update();
                session.world().barrier();
                for (int tries = 0; old.get() != null && tries < 300; tries++) {
                    System.gc();
                    Thread.sleep(100);
                }
                assertNull(old.get());
            }
            bundle("org.batonmpi.core").stop();
            bundle("org.batonmpi.core").start();
            try (Session session = Baton.session().open()) {
                session.world().barrier();
            }
            System.out.println("checked");
        }

        private static ClassLoader loaderOf(String name) {
            return bundle(name).adapt(BundleWiring.class).getClassLoader();
        }
    }
}
