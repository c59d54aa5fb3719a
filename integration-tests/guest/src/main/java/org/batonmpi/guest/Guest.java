package org.batonmpi.guest;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;

/**
 * A Debian kernel under QEMU's software emulation, which runs the host's programs. The scripts in this module's
 * {@code machine} directory build it, and are on its path. Everything in it is some tens of times slower than on the
 * host, so boot it once and give one job many things to check.
 */
public final class Guest implements AutoCloseable {
    private static final Duration COMMAND_LIMIT = Duration.ofMinutes(10);
    private static final String STATUS = "@@status ";

    private final Running emulator;
    private final Path work;

    private Guest(Running emulator, Path work) {
        this.emulator = emulator;
        this.work = work;
    }

    /** Boots a guest, which keeps its files in an empty directory. */
    public static Guest boot(Path work) {
        Tools.require(System.getProperty("os.arch").equals("amd64"), "an x86-64 host, whose programs the guest runs");
        Tools.program("qemu-system-x86_64");
        Path installed = Path.of(Objects.requireNonNullElse(System.getenv("TEST_GUEST"), "/nonexistent"));
        Tools.require(Files.exists(installed.resolve("version")), "the guest in $TEST_GUEST, which .ci/run installs");

        Path script = Distribution.checkout().resolve("integration-tests/guest/machine/boot");
        // The longer wait lets the guest end a command first, so that its output is shown.
        Running emulator = Command.of(script, real(installed), work)
                .timeout(COMMAND_LIMIT.plusMinutes(1))
                .start();
        try {
            emulator.awaitLine("@@ready");
        } catch (AssertionError e) {
            emulator.close();
            throw e;
        }
        return new Guest(emulator, work);
    }

    /** Runs a command in the guest, as root. Its words are as in {@link Command#of}. */
    public Outcome run(Object... words) {
        String command = Command.of(words).words().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        try {
            // A console cuts long lines, and mixes the kernel's messages into the output.
            Files.writeString(work.resolve("command"), "exec " + command);
            emulator.send("timeout -k 10 " + COMMAND_LIMIT.toSeconds() + " sh /work/command >/work/out 2>/work/err");
            String line = emulator.awaitLine(STATUS);
            return new Outcome(
                    Integer.parseInt(line.substring(line.indexOf(STATUS) + STATUS.length())
                            .strip()),
                    Files.readString(work.resolve("out")),
                    Files.readString(work.resolve("err")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sets the shell commands with which a host prepares for its ranks. {@code machine/rsh} runs them. */
    public void setProfile(String host, String commands) {
        run("sh", "-c", "printf '%s\\n' \"$1\" >\"$0\"", "/run/" + host + ".profile", commands)
                .assertSuccess();
    }

    /** Shows a directory of the host at its own path too, for libraries that look for their parts there. */
    public void mirror(Path directory) {
        run("mkdir", "-p", directory.resolve("..").normalize()).assertSuccess();
        run("ln", "-sfn", inGuest(directory), directory).assertSuccess();
    }

    /** Runs a test's main class under Hydra, with rank 0 on the host {@code h1} and rank 1 on {@code h2}. */
    public Outcome job(String netmod, Class<?> main, Object... arguments) {
        String classPath = Stream.of((Distribution.classPath()
                                + File.pathSeparator
                                + TestJob.classPathOf(main)
                                + File.pathSeparator
                                + Distribution.home().resolve("lib/cli/baton-cli.jar"))
                        .split(File.pathSeparator))
                .map(entry -> inGuest(Path.of(entry)))
                .collect(Collectors.joining(File.pathSeparator));
        return run(
                inGuest(Tools.peer("mpich").resolve("bin")) + "/mpiexec",
                words("-launcher ssh -launcher-exec /machine/rsh -localhost 192.0.2.1 -hosts h1,h2 -n 2 /machine/rank"),
                inGuest(Distribution.java()),
                words("--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"),
                words("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx256m"),
                "-Dbaton.netmod=" + netmod,
                "-cp",
                classPath,
                main.getName(),
                List.of(arguments));
    }

    private static List<String> words(String line) {
        return List.of(line.split(" "));
    }

    private static String inGuest(Path onHost) {
        return "/host" + real(onHost);
    }

    /** Resolves links, since an absolute one would lead out of {@code /host}. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the emulator. The guest has nothing to save. */
    @Override
    public void close() {
        emulator.close();
    }
}
