package org.batonmpi.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** A process to run from a test. */
public final class Command {
    /** Generous, for a loaded machine. {@code -Dtest.seconds=20} shortens the wait for a hang while debugging. */
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(Long.getLong("test.seconds", 120));

    private final ProcessBuilder builder;
    private Duration timeout = DEFAULT_TIMEOUT;

    private Command(List<String> words) {
        builder = new ProcessBuilder(words);
        env("JAVA_HOME", System.getProperty("java.home"));
    }

    /** Takes a program and its arguments. A collection stands for its elements, anything else for its text. */
    public static Command of(Object... words) {
        List<String> texts = new ArrayList<>();
        flatten(Arrays.asList(words), texts);
        return new Command(texts);
    }

    /** Takes the arguments of the distribution's {@code baton}. */
    public static Command baton(Object... arguments) {
        return of(Distribution.baton(), Arrays.asList(arguments));
    }

    private static void flatten(Collection<?> words, List<String> into) {
        for (Object word : words) {
            if (word instanceof Collection<?> several) {
                flatten(several, into);
            } else {
                into.add(String.valueOf(word));
            }
        }
    }

    /** Returns the program and its arguments. */
    public List<String> words() {
        return List.copyOf(builder.command());
    }

    /** Sets an environment variable. */
    public Command env(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    /** Sets the working directory. */
    public Command directory(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    /** Sets how long each wait for the process may take. */
    public Command timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    /** Starts the process. */
    public Running start() {
        try {
            return new Running(builder.start(), timeout);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the process, with no input, to its end. */
    public Outcome run() {
        try (Running running = start()) {
            running.closeInput();
            return running.await();
        }
    }
}
