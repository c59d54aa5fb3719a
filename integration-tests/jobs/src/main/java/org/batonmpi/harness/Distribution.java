package org.batonmpi.harness;

import java.nio.file.Path;
import java.util.Objects;

/** The tree that the build made. */
public final class Distribution {
    private Distribution() {}

    /** Returns the directory that holds {@code bin} and {@code lib}. */
    public static Path home() {
        return property("test.distribution");
    }

    /** Returns the root of the sources. */
    public static Path checkout() {
        return property("test.checkout");
    }

    /** Returns the {@code baton} command. */
    public static Path baton() {
        return home().resolve("bin/baton");
    }

    /** Returns the {@code java} that runs the tests. */
    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** Returns what {@code baton classpath} prints. */
    public static String classPath() {
        return Command.baton("classpath").run().assertSuccess().out().strip();
    }

    private static Path property(String name) {
        return Path.of(
                Objects.requireNonNull(System.getProperty(name), name + " is not set; run this test with Failsafe"));
    }
}
