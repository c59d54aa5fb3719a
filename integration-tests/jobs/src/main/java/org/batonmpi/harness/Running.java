package org.batonmpi.harness;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that a test started. Closing it kills whatever is left of it. */
public final class Running implements AutoCloseable {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(20);

    private final Process process;
    private final Duration timeout;
    private final Capture out;
    private final Capture err;

    Running(Process process, Duration timeout) {
        this.process = process;
        this.timeout = timeout;
        this.out = new Capture(process.getInputStream());
        this.err = new Capture(process.getErrorStream());
    }

    /** Returns the process itself: for a job, the launcher. */
    public Process process() {
        return process;
    }

    /** Returns the process of a rank of the job, which must have started. */
    public ProcessHandle rank(int rank) {
        return process.descendants()
                .filter(candidate -> environmentOf(candidate).contains("PMI_RANK=" + rank))
                .findFirst()
                .orElseThrow(() -> failure("rank " + rank + " is not running"));
    }

    /** Stops a process for a while. To its peers this is a long collection: the kernel answers, and the process does not. */
    public static void whileStopped(ProcessHandle process, Runnable meanwhile) {
        signal("STOP", process);
        try {
            meanwhile.run();
        } finally {
            signal("CONT", process);
        }
    }

    private static void signal(String name, ProcessHandle process) {
        Command.of("/bin/sh", "-c", "kill -s \"$0\" \"$1\"", name, process.pid())
                .run()
                .assertSuccess();
    }

    private static List<String> environmentOf(ProcessHandle process) {
        try {
            Path file = Path.of("/proc/" + process.pid() + "/environ");
            return List.of(Files.readString(file, StandardCharsets.ISO_8859_1).split("\0"));
        } catch (IOException gone) {
            return List.of();
        }
    }

    /** Waits for the next line of the standard output that contains the part, and returns it. */
    public String awaitLine(String part) {
        return awaitLine(out, part);
    }

    /** Does the same for the standard error. */
    public String awaitError(String part) {
        return awaitLine(err, part);
    }

    private String awaitLine(Capture stream, String part) {
        try {
            String line = stream.awaitLine(part, timeout);
            if (line == null) {
                throw failure("no line with '" + part + "' came");
            }
            return line;
        } catch (InterruptedException e) {
            throw failure("interrupted");
        }
    }

    /** Writes a line to the standard input. */
    public void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw failure("cannot write to the process: " + e);
        }
    }

    /** Ends the standard input. */
    public void closeInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw failure("cannot write to the process: " + e);
        }
    }

    /** Waits for the process to end. If it does not, the failure shows the stacks of its JVMs. */
    public Outcome await() {
        try {
            if (!process.waitFor(timeout)) {
                throw failure("still running after " + timeout + "\n" + stacks());
            }
            return new Outcome(process.exitValue(), out.awaitEnd(LAST_OUTPUT), err.awaitEnd(LAST_OUTPUT));
        } catch (InterruptedException e) {
            throw failure("interrupted");
        }
    }

    private String stacks() throws InterruptedException {
        StringBuilder stacks = new StringBuilder();
        for (ProcessHandle jvm : process.descendants()
                .filter(child -> child.info().command().orElse("").endsWith("/java"))
                .limit(4)
                .toList()) {
            try (Running jcmd = Command.of(Distribution.java().resolveSibling("jcmd"), jvm.pid(), "Thread.print")
                    .start()) {
                stacks.append(jcmd.out.awaitEnd(LAST_OUTPUT));
            }
        }
        return stacks.toString();
    }

    private AssertionError failure(String what) {
        return new AssertionError(what + "\n--- stdout\n" + out + "--- stderr\n" + err);
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            List<ProcessHandle> family = process.descendants().toList();
            // A launcher that is asked to end removes its files.
            process.toHandle().destroy();
            process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
            process.destroyForcibly();
            family.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
