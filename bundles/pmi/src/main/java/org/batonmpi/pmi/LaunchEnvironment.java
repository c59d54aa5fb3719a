package org.batonmpi.pmi;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the launcher told this process, and what the process remembers for longer than this bundle's classes live. */
final class LaunchEnvironment {
    private static final String PREFIX = "org.batonmpi.pmi.";

    private final Map<String, String> variables;

    LaunchEnvironment(Map<String, String> variables) {
        this.variables = variables;
    }

    /** Returns a launcher's variable. A system property stands in for it in a JVM that the launcher did not start. */
    @Nullable
    String find(String variable) {
        return System.getProperty(PREFIX + variable, variables.get(variable));
    }

    boolean has(String variable) {
        return find(variable) != null;
    }

    String text(String variable) throws IOException {
        String value = find(variable);
        if (value == null) {
            throw new IOException("the launcher did not set " + variable);
        }
        return value;
    }

    int number(String variable) throws IOException {
        try {
            return Integer.parseInt(text(variable).strip());
        } catch (NumberFormatException e) {
            throw new IOException(variable + " is '" + text(variable) + "', which is not a number", e);
        }
    }

    int number(String variable, int absent) throws IOException {
        return has(variable) ? number(variable) : absent;
    }

    /** Returns what {@link #remember} stored. System properties are the one place that every class loader shares. */
    static @Nullable String recall(String name) {
        return System.getProperty(PREFIX + name);
    }

    /** Stores a value, and returns the one before. */
    static @Nullable String remember(String name, String value) {
        return System.setProperty(PREFIX + name, value);
    }
}
