package org.batonmpi.spi;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    /** Two slips turn a shorter name into too many real words: {@code netmod} into {@code method}, for one. */
    private static final int LONG_NAME_LETTERS = 8;

    private Spelling() {}

    /** Returns the candidate that the fewest edits turn {@code typed} into. There must be one. */
    public static String nearest(String typed, Collection<String> candidates) {
        return Collections.min(candidates, Comparator.comparingInt(candidate -> distance(typed, candidate)));
    }

    /**
     * Tells whether somebody who typed this probably meant {@code name}. Both are words joined by dots. They may differ by
     * a slip or two, by the order of the words, or by a last word that was cut short.
     */
    static boolean isNearMiss(String typed, String name) {
        String letters = name.replace(".", "");
        int slips = letters.length() < LONG_NAME_LETTERS ? 1 : 2;
        int lastWord = name.lastIndexOf('.') + 1;
        return distance(typed.replace(".", ""), letters) <= slips
                || sortedWords(typed).equals(sortedWords(name))
                || (lastWord > 0 && typed.length() > lastWord && name.startsWith(typed));
    }

    private static List<String> sortedWords(String name) {
        return Arrays.stream(name.split("\\.")).sorted().toList();
    }

    /** Counts the letters to add, drop or replace, and the neighbours to swap. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
