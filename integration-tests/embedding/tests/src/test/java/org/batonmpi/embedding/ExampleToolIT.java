package org.batonmpi.embedding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example tool as two ranks in each container, started as docs/embedding.md says. */
class ExampleToolIT {
    private static final Path TOOL = Distribution.checkout().resolve("distribution/examples/osgi/tool/target");
    private static final Path KAR = Distribution.checkout().resolve("distribution/osgi/target/baton-osgi/baton.kar");
    private static final String NO_SUBJECT = "org.apache.felix.eventadmin.AddSubject = false";
    private static final String FLAGS = "--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"felix", "equinox"})
    void runsInAContainerExportedFromTheResolvedBndrun(String container) throws IOException {
        Path jar = TOOL.resolve(container + ".jar");
        try (var entries = new java.util.zip.ZipFile(jar.toFile())) {
            assertEquals(
                    container.equals("equinox"),
                    entries.stream().anyMatch(entry -> entry.getName().contains("org.eclipse.osgi")));
        }
        Outcome outcome = Command.baton(
                        "run", "-n", 2, "--exec", Distribution.java(), List.of(FLAGS.split(" ")), "-jar", jar)
                .directory(directory)
                .run();
        assertComputedPi(outcome);
        assertEquals("", outcome.err());
    }

    @Test
    void runsInKarafFromTheArchive() throws Exception {
        List<Path> homes = List.of(unpackKaraf("karaf0"), unpackKaraf("karaf1"));
        try (Running job = Command.baton("run", "-n", 2, "--exec", "sh", "-c", "exec karaf$PMI_RANK/bin/karaf server")
                .env("JAVA_HOME", System.getProperty("java.home"))
                .env("JAVA_OPTS", FLAGS + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .directory(directory)
                .timeout(Duration.ofMinutes(3))
                .start()) {
            deploy(homes, 1, KAR);
            deploy(homes, 2, TOOL.resolve("example-tool.jar"));
            assertComputedPi(job.await());
        }
    }

    /** Unpacks a Karaf that listens nowhere and downloads nothing. */
    private Path unpackKaraf(String name) throws IOException {
        Path home = Files.createDirectory(directory.resolve(name));
        Command.of("tar", "xzf", "target/dependency/karaf.tar.gz", "--strip-components=1", "-C", home)
                .run()
                .assertSuccess();
        configure(
                home, "org.apache.karaf.features.cfg", "featuresBoot = framework, feature, deployer, kar, config, log");
        configure(
                home,
                "org.ops4j.pax.url.mvn.cfg",
                "org.ops4j.pax.url.mvn.repositories = file:${karaf.home}/system@id=none");
        configure(
                home, "org.ops4j.pax.url.mvn.cfg", "org.ops4j.pax.url.mvn.localRepository = ${karaf.data}/repository");
        configure(home, "org.ops4j.pax.url.mvn.cfg", "org.ops4j.pax.url.mvn.offline = true");
        configure(home, "org.apache.felix.eventadmin.impl.EventAdmin.cfg", NO_SUBJECT);
        configure(home, "custom.properties", NO_SUBJECT);
        configure(home, "custom.properties", "karaf.shutdown.port = -1");
        return home;
    }

    private static void configure(Path home, String file, String line) throws IOException {
        Files.writeString(home.resolve("etc").resolve(file), "\n" + line + "\n", StandardOpenOption.APPEND);
    }

    /** Deploys a file in each Karaf, once that has finished so many installations of features. */
    private static void deploy(List<Path> homes, int installations, Path file) throws Exception {
        long deadlineNs = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        for (Path home : homes) {
            while (log(home).lines().filter(line -> line.endsWith("| Done.")).count() < installations) {
                assertTrue(
                        System.nanoTime() - deadlineNs < 0 && !log(home).contains("Unable to install Kar"), log(home));
                Thread.sleep(50);
            }
            Path copy = Files.copy(file, home.resolve(file.getFileName()));
            Files.move(copy, home.resolve("deploy").resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static String log(Path home) throws IOException {
        Path log = home.resolve("data/log/karaf.log");
        return Files.exists(log) ? Files.readString(log, StandardCharsets.ISO_8859_1) : "";
    }

    private static void assertComputedPi(Outcome outcome) {
        assertEquals(
                List.of(
                        "rank 0: pi is 3.141592654, by shm",
                        "rank 0: pi is 3.141592654, by tcp",
                        "rank 1: pi is 3.141592654, by shm",
                        "rank 1: pi is 3.141592654, by tcp"),
                outcome.assertSuccess().lines().stream()
                        .filter(line -> line.startsWith("rank "))
                        .sorted()
                        .toList(),
                outcome::toString);
    }
}
