package org.batonmpi.harness;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.platform.commons.JUnitException;
import org.opentest4j.AssertionFailedError;

/** Runs a test's main class as a job under {@code baton run}. The ranks can use JUnit's assertions. */
public final class TestJob {
    private final Class<?> main;
    private final int ranks;
    private final List<String> options = new ArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();
    private final List<String> classPath = new ArrayList<>();
    private final Map<String, String> variables = new HashMap<>();
    private Duration timeout = Command.DEFAULT_TIMEOUT;

    private TestJob(Class<?> main, int ranks) {
        this.main = main;
        this.ranks = ranks;
        classPath.add(classPathOf(main));
    }

    /** Describes a job. */
    public static TestJob of(Class<?> main, int ranks) {
        return new TestJob(main, ranks);
    }

    /** Returns the class path that a test's class needs, besides Baton's. */
    public static String classPathOf(Class<?> main) {
        return Stream.of(main, TestJob.class, Assertions.class, JUnitException.class, AssertionFailedError.class)
                .map(TestJob::locationOf)
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** Returns the words that run a test's main class as a rank under another launcher. */
    public static List<String> rankCommand(Class<?> main) {
        return List.of(Distribution.baton().toString(), "java", "-cp", classPathOf(main), main.getName());
    }

    private static String locationOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Chooses the netmod. */
    public TestJob netmod(String name) {
        return option("--netmod", name);
    }

    /** Adds options of {@code baton run}. */
    public TestJob option(String... words) {
        options.addAll(List.of(words));
        return this;
    }

    /** Adds options of the ranks' JVMs. */
    public TestJob jvm(String... words) {
        jvmOptions.addAll(List.of(words));
        return this;
    }

    /** Adds arguments of {@code main}. */
    public TestJob args(String... words) {
        arguments.addAll(List.of(words));
        return this;
    }

    /** Adds to the ranks' class path. */
    public TestJob classPath(Path entry) {
        classPath.add(entry.toString());
        return this;
    }

    /** Sets an environment variable. */
    public TestJob env(String name, String value) {
        variables.put(name, value);
        return this;
    }

    /** Sets how long each wait for the job may take. */
    public TestJob timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    /** Runs the job to its end. */
    public Outcome run() {
        return command().run();
    }

    /** Starts the job. */
    public Running start() {
        return command().start();
    }

    /** Starts every rank but rank 0, whose place the calling JVM takes. */
    public HostedJob startHosted() {
        List<String> program = new ArrayList<>(List.of("--exec", "/bin/sh", "-c", HostedJob.SCRIPT, "sh"));
        program.addAll(List.of(
                Distribution.java().toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:+UseSerialGC",
                "-XX:+PerfDisableSharedMem"));
        program.addAll(jvmOptions);
        program.add(main.getName());
        return new HostedJob(command(program).start(), ranks);
    }

    /** Returns the command that runs the job. */
    public Command command() {
        List<String> program = new ArrayList<>();
        jvmOptions.forEach(option -> program.add("-J" + option));
        program.add(main.getName());
        return command(program);
    }

    private Command command(List<String> program) {
        String path = String.join(File.pathSeparator, classPath);
        Command command = Command.baton("run", "-n", ranks, "-cp", path, options, program, arguments);
        variables.forEach(command::env);
        return command.timeout(timeout);
    }
}
