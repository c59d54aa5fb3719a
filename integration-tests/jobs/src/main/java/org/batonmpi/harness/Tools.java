package org.batonmpi.harness;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What tests need from the machine. Without it a test is skipped, except in CI, where it fails. */
public final class Tools {
    private Tools() {}

    /** Goes on only if the condition holds. */
    public static void require(boolean present, String what) {
        if ("true".equals(System.getenv("CI"))) {
            assertTrue(present, "missing: " + what);
        }
        Assumptions.assumeTrue(present, "missing: " + what);
    }

    /** Goes on only if a program is on the path, or among the system's, and returns it. */
    public static Path program(String name) {
        Optional<Path> found = Stream.of((System.getenv("PATH") + ":/usr/sbin:/sbin").split(":"))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name);
        return found.orElseThrow();
    }

    /** Goes on only if conda-forge's environment of this name is in {@code $TEST_PEERS}, and returns its directory. */
    public static Path peer(String name) {
        Path prefix = Path.of(Objects.requireNonNullElse(System.getenv("TEST_PEERS"), "/nonexistent"), name);
        require(Files.isDirectory(prefix), "the environment " + name + " in $TEST_PEERS, which .ci/run installs");
        return prefix;
    }
}
