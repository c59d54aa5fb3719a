package org.batonmpi.pmi;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code PMI_process_mapping}: {@code (vector,(first host,hosts,ranks on each),...)}, repeated as needed. */
final class ProcessMapping {
    private static final String PREFIX = "(vector,";

    private ProcessMapping() {}

    /** Returns the ranks on the host of {@code rank}, in order. */
    static List<Integer> ranksBeside(String mapping, int rank, int size) throws IOException {
        int[] numbers = parse(mapping);
        long own = hostOf(numbers, rank);
        List<Integer> ranks = new ArrayList<>();
        for (int other = 0; other < size; other++) {
            if (hostOf(numbers, other) == own) {
                ranks.add(other);
            }
        }
        return ranks;
    }

    private static long hostOf(int[] numbers, int rank) {
        long rest = rank;
        for (int block = 0; ; block += 3) {
            if (block == numbers.length) {
                rest = rank % (rank - rest);
                block = 0;
            }
            long ranks = (long) numbers[block + 1] * numbers[block + 2];
            if (rest < ranks) {
                return numbers[block] + rest / numbers[block + 2];
            }
            rest -= ranks;
        }
    }

    private static int[] parse(String mapping) throws IOException {
        boolean valid = mapping.startsWith(PREFIX);
        String[] words = mapping.substring(valid ? PREFIX.length() : 0)
                .replace("(", "")
                .replace(")", "")
                .split(",");
        valid &= words.length > 0 && words.length % 3 == 0;
        int[] numbers = new int[words.length];
        for (int i = 0; valid && i < words.length; i++) {
            try {
                numbers[i] = Integer.parseInt(words[i]);
                valid = numbers[i] >= (i % 3 == 0 ? 0 : 1);
            } catch (NumberFormatException e) {
                valid = false;
            }
        }
        if (!valid) {
            throw new IOException("the launcher's process mapping is damaged: " + mapping);
        }
        return numbers;
    }
}
