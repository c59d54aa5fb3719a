package org.batonmpi.cli.bench;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the ranks of a whole program printed, each as {@code finished RANK SECONDS CHECKSUM [COMPILING]}.
 *
 * @param seconds the slowest rank's time
 * @param checksum that of rank 0
 * @param compiling the most seconds of processor time that a rank's compilers took; C has none
 */
record ProgramReport(double seconds, double checksum, OptionalDouble compiling) {
    static final String PREFIX = "finished ";

    /** C fuses multiplications with additions, and each library sums in its own order. */
    private static final double TOLERANCE = 1e-8;

    /** Returns nothing unless every rank reported. */
    static Optional<ProgramReport> parse(String output, int ranks) {
        List<String[]> lines = output.lines()
                .filter(line -> line.startsWith(PREFIX))
                .map(line -> line.split(" "))
                .toList();
        return lines.stream()
                .filter(words -> words[1].equals("0") && lines.size() == ranks)
                .findAny()
                .map(first -> new ProgramReport(
                        greatest(lines, 2).orElseThrow(), Double.parseDouble(first[3]), greatest(lines, 4)));
    }

    boolean agreesWith(ProgramReport other) {
        return Math.abs(checksum - other.checksum) <= TOLERANCE * Math.abs(checksum);
    }

    private static OptionalDouble greatest(List<String[]> lines, int column) {
        return lines.stream()
                .filter(words -> words.length > column)
                .mapToDouble(words -> Double.parseDouble(words[column]))
                .max();
    }
}
