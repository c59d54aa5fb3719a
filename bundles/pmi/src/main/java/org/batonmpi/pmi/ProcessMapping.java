package org.batonmpi.pmi;

import java.io.IOException;

/** Reads {@code PMI_process_mapping}: {@code (vector,(first host,hosts,ranks on each),...)}, repeated as needed. */
final class ProcessMapping {
    private static final String PREFIX = "(vector,";

    private ProcessMapping() {}

    /** Returns how many of a job's ranks share a host with {@code rank}. */
    static int localSize(String mapping, int rank, int size) throws IOException {
        int[] numbers = parse(mapping);
        long own = hostOf(numbers, rank);
        int count = 0;
        for (int other = 0; other < size; other++) {
            count += hostOf(numbers, other) == own ? 1 : 0;
        }
        return count;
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
