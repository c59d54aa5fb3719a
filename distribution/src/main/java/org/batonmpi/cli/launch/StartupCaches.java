package org.batonmpi.cli.launch;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batonmpi.training.Training;

/**
 * The JVM's ahead-of-time caches for the launcher and for ranks. The {@code baton} script chooses their directory, and
 * says whether they are newer than the jars.
 */
public final class StartupCaches {
    /** A cache that does not suit a JVM is left unused, which is no news for the program's output. */
    private static final String SILENCE = "-Xlog:aot*=off";

    private static final List<String> RECORDING = List.of(
            "-XX:+UnlockDiagnosticVMOptions",
            // A program's hot paths should be compiled from its own profiles, not from the training run's.
            "-XX:-AOTRecordTraining",
            // Machine code suits one kind of processor, and the hosts that share a home directory may have several.
            "-XX:-AOTAdapterCaching",
            SILENCE);

    /** The cache holds no profiles, so the JVM need not look for them. */
    private static final List<String> USING =
            List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTReplayTraining", SILENCE);

    /** With other options a JVM may refuse the cache, and then it starts more slowly than with none. */
    private static final List<String> HARMLESS_OPTIONS = List.of("-D", "-Xm", "-Xss", "-ea", "-da", "-verbose");

    /** Rank 0 records, with the option in $1; the command follows. */
    private static final String RECORD_RANK_0 =
            "record=$1 java=$2; shift 2; [ \"$PMI_RANK\" = 0 ] && exec \"$java\" \"$record\" \"$@\"; exec \"$java\" \"$@\"";

    private StartupCaches() {}

    /** Returns the flags that give the cache to a rank that has these options. */
    static List<String> rankFlags(List<String> options) {
        if (!Boolean.getBoolean("org.batonmpi.aot.current")) {
            return List.of();
        }
        for (String option : options) {
            if (!option.isEmpty() && !RankJvm.startsWithAny(option, HARMLESS_OPTIONS)) {
                return List.of();
            }
        }
        List<String> flags = new ArrayList<>(USING);
        flags.add("-XX:AOTCache=" + directory().resolve("rank.aot"));
        return flags;
    }

    /** Makes both caches, and returns their directory. Jobs may run meanwhile: each file appears whole. */
    public static Path make() throws IOException, InterruptedException {
        Path directory = directory();
        Path work = Files.createTempDirectory(Files.createDirectories(directory), "making");
        try {
            // One job trains both: its launcher records, and so does its first rank.
            List<String> rank =
                    new RankJvm(Installation.current(), RECORDING).command("", List.of(Training.class.getName()));
            String output = run(
                    work,
                    List.of("run", "-n", "2", "--exec", "/bin/sh", "-c", RECORD_RANK_0, "sh", record(work, "rank.aot")),
                    rank);
            // A JVM that fails to write its cache still exits with its program's status.
            for (String name : List.of("rank.aot", "launcher.aot")) {
                if (work.resolve(name).toFile().length() == 0) {
                    throw new IOException("the JVM did not write " + name + ":\n" + output.strip());
                }
            }
            Files.createFile(work.resolve("ready"));
            for (String name : List.of("rank.aot", "launcher.aot", "ready")) {
                Files.move(work.resolve(name), directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            }
            return directory;
        } finally {
            try (DirectoryStream<Path> left = Files.newDirectoryStream(work)) {
                for (Path file : left) {
                    Files.delete(file);
                }
            }
            Files.delete(work);
        }
    }

    /** Runs the training job, and returns its output. */
    private static String run(Path work, List<String> arguments, List<String> rank)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(RankJvm.java().toString(), record(work, "launcher.aot")));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(RECORDING);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "org.batonmpi.cli.Main"));
        command.addAll(arguments);
        command.addAll(rank);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("BATON_"));
        Process training = builder.start();
        training.getOutputStream().close();
        String output = new String(training.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (training.waitFor() != 0) {
            throw new IOException("the training job failed:\n" + output.strip());
        }
        return output;
    }

    private static String record(Path work, String name) {
        return "-XX:AOTCacheOutput=" + work.resolve(name);
    }

    private static Path directory() {
        return Path.of(Objects.requireNonNull(System.getProperty("org.batonmpi.aot"), "run this through bin/baton"));
    }
}
