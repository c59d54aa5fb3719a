package org.batonmpi.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;

/**
 * How a command ended.
 *
 * @param status its exit status
 * @param out its standard output
 * @param err its standard error
 */
public record Outcome(int status, String out, String err) {
    /** Fails, showing the output, unless the status is zero. */
    public Outcome assertSuccess() {
        return assertStatus(0);
    }

    /** Fails, showing the output, unless the status is this one. */
    public Outcome assertStatus(int expected) {
        assertEquals(expected, status, this::toString);
        return this;
    }

    /** Fails, showing the output, unless the standard error holds each of these. */
    public Outcome assertErr(String... parts) {
        for (String part : parts) {
            assertTrue(err.contains(part), () -> "no '" + part + "' in " + this);
        }
        return this;
    }

    /** Returns the lines of the standard output. */
    public List<String> lines() {
        return out.lines().toList();
    }

    @Override
    public String toString() {
        return "status " + status + "\n--- stdout\n" + out + "--- stderr\n" + err;
    }
}
