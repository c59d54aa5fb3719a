package org.batonmpi.provider.portals;

import java.io.IOException;
import java.util.Map;

/**
 * What an interface can hold: {@code ptl_ni_limits_t}.
 *
 * @param maxEntries match entries on all lists together
 * @param maxUnexpectedHeaders unexpected headers of all portals together
 * @param maxListSize match entries on one list
 * @param maxMessageSize bytes in a put or a get
 */
public record Limits(int maxEntries, int maxUnexpectedHeaders, int maxListSize, long maxMessageSize) {
    /** The variable that sets {@link #maxEntries}. */
    public static final String ENTRIES = "PTL_LIM_MAX_ENTRIES";

    /** The variable that sets {@link #maxUnexpectedHeaders}. */
    public static final String UNEXPECTED_HEADERS = "PTL_LIM_MAX_UNEXPECTED_HEADERS";

    /** The variable that sets {@link #maxListSize}. */
    public static final String LIST_SIZE = "PTL_LIM_MAX_LIST_SIZE";

    /**
     * Returns these limits, except where the environment has a variable for one.
     *
     * @throws IOException naming a variable that is not a whole number above zero
     */
    public Limits overriddenBy(Map<String, String> environment) throws IOException {
        return new Limits(
                read(environment, ENTRIES, maxEntries),
                read(environment, UNEXPECTED_HEADERS, maxUnexpectedHeaders),
                read(environment, LIST_SIZE, maxListSize),
                maxMessageSize);
    }

    private static int read(Map<String, String> environment, String variable, int otherwise) throws IOException {
        String text = environment.getOrDefault(variable, "").strip();
        int value;
        try {
            value = text.isEmpty() ? otherwise : Integer.decode(text);
        } catch (NumberFormatException e) {
            value = 0;
        }
        if (value <= 0) {
            throw new IOException(variable + " is '" + text + "', but must be a whole number from 1 to 2147483647");
        }
        return value;
    }
}
