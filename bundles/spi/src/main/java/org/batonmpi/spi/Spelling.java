package org.batonmpi.spi;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** Returns the candidate that the fewest edits turn {@code typed} into. There must be one. */
    public static String nearest(String typed, Collection<String> candidates) {
        return Collections.min(candidates, Comparator.comparingInt(candidate -> distance(typed, candidate)));
    }

    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
