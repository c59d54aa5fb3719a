package org.batonmpi.cli.bench;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people type and read them. */
final class Sizes {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9}) *(?:([kmg])i?)?b?");
    private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB");

    private Sizes() {}

    static long parse(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a size such as 8, 64k or 1MiB");
        }
        int shift = size.group(2) == null ? 0 : 10 * (1 + "kmg".indexOf(size.group(2)));
        return Long.parseLong(size.group(1)) << shift;
    }

    /** Writes bytes in the largest unit that divides them. */
    static String format(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, UNITS.size() - 1);
        return (bytes >> (10 * unit)) + " " + UNITS.get(unit);
    }
}
