package org.batonmpi.cli.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary directory and the commands that run in it. Neither outlives this process. */
final class Workspace implements AutoCloseable {
    private static final Duration TOOL_LIMIT = Duration.ofMinutes(2);
    private static final int QUOTED_CHARACTERS = 2000;

    private final Path directory = Files.createTempDirectory("baton-bench");
    private final Thread hook = new Thread(this::clean);
    private volatile @Nullable Process running;

    /**
     * How a command ended.
     *
     * @param output its standard output and error
     * @param problem what went wrong, with the start of what it said, or null
     */
    record CommandResult(
            String output, double seconds, @Nullable String problem) {}

    Workspace() throws IOException {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    Path directory() {
        return directory;
    }

    CommandResult run(List<String> command, Map<String, String> environment, Duration limit)
            throws IOException, InterruptedException {
        Path log = directory.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("TMPDIR", directory.toString());
        builder.environment().putAll(environment);
        long start = System.nanoTime();
        Process process = builder.start();
        running = process;
        process.getOutputStream().close();
        boolean ended = process.waitFor(limit);
        double seconds = (System.nanoTime() - start) / 1e9;
        stop();
        String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        if (ended && process.exitValue() == 0) {
            return new CommandResult(output, seconds, null);
        }
        String said = output.lines().filter(line -> !line.startsWith("result ")).collect(Collectors.joining("\n"));
        String how = ended ? "ended with status " + process.exitValue() : "took over " + limit.toSeconds() + " s";
        return new CommandResult(
                output, seconds, how + "\n" + said.substring(0, Math.min(said.length(), QUOTED_CHARACTERS)));
    }

    /** Returns what a tool printed, or throws if it failed. */
    String output(List<String> command, Map<String, String> environment) throws IOException, InterruptedException {
        CommandResult outcome = run(command, environment, TOOL_LIMIT);
        if (outcome.problem() != null) {
            throw new IOException(command.getFirst() + " " + outcome.problem());
        }
        return outcome.output();
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(hook);
        clean();
    }

    private void stop() {
        Process process = running;
        if (process != null && process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private void clean() {
        stop();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
