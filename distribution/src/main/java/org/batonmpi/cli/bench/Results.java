package org.batonmpi.cli.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.batonmpi.cli.bench.Contender.Family;

/** Each round's figure for each contender and row, and their statistics. The first contender is Baton. */
final class Results {
    private final List<Case> rows;
    private final List<Contender> contenders;
    private final Map<Cell, List<Double>> figures = new HashMap<>();
    private final Map<Cell, List<Double>> compileSeconds = new HashMap<>();
    private final Set<Cell> failures = new HashSet<>();

    private record Cell(Contender contender, Case row) {}

    /** The geometric mean of the median ratios in a number of rows. */
    record Mean(double ratio, int rows) {}

    /** Leaves out the contenders that run none of the rows. */
    Results(List<Case> rows, List<Contender> contenders) {
        this.rows = rows;
        this.contenders = contenders.stream()
                .filter(contender -> rows.stream().anyMatch(contender.runs()))
                .toList();
    }

    List<Case> rows() {
        return rows;
    }

    List<Contender> contenders() {
        return contenders;
    }

    Contender baton() {
        return contenders.getFirst();
    }

    /** Returns the families that Baton is compared with. */
    List<Family> peerFamilies() {
        return contenders.stream().skip(1).map(Contender::family).distinct().toList();
    }

    /** Records the next round's figure. */
    void add(Contender contender, Case row, double value) {
        figures.computeIfAbsent(new Cell(contender, row), cell -> new ArrayList<>())
                .add(value);
    }

    void addCompiling(Contender contender, Case row, double seconds) {
        compileSeconds
                .computeIfAbsent(new Cell(contender, row), cell -> new ArrayList<>())
                .add(seconds);
    }

    /** Records a failure, which also voids the case's other rounds. */
    void fail(Contender contender, Case row) {
        Cell cell = new Cell(contender, row);
        failures.add(cell);
        figures.remove(cell);
        compileSeconds.remove(cell);
    }

    boolean hasFailed(Contender contender, Case row) {
        return failures.contains(new Cell(contender, row));
    }

    boolean anyFailed() {
        return !failures.isEmpty();
    }

    Optional<Quartiles> figure(Contender contender, Case row) {
        return quartiles(figures, new Cell(contender, row));
    }

    /** Returns the seconds of processor time that a rank of a whole program spent compiling. */
    Optional<Quartiles> compiling(Contender contender, Case row) {
        return quartiles(compileSeconds, new Cell(contender, row));
    }

    /** Returns the quartiles of a peer's figure divided by Baton's in the same round: above one, Baton is ahead. */
    Optional<Quartiles> ratio(Contender peer, Case row) {
        List<Double> theirs = figures.get(new Cell(peer, row));
        List<Double> ours = figures.get(new Cell(baton(), row));
        if (theirs == null || ours == null || ours.contains(0.0)) {
            return Optional.empty();
        }
        return Optional.of(Quartiles.of(
                IntStream.range(0, ours.size()).mapToDouble(round -> theirs.get(round) / ours.get(round))));
    }

    /**
     * Returns the ratio to the member of a family whose median is least. The least figure of each round would be that of
     * whichever had the most luck.
     */
    Optional<Quartiles> ratio(Family family, Case row) {
        return contenders.stream()
                .filter(peer -> peer.family() == family && figure(peer, row).isPresent())
                .min(Comparator.comparingDouble(
                        peer -> figure(peer, row).orElseThrow().median()))
                .flatMap(peer -> ratio(peer, row));
    }

    Optional<Mean> mean(Family family) {
        return mean(row -> ratio(family, row));
    }

    Optional<Mean> mean(Contender peer) {
        return mean(row -> ratio(peer, row));
    }

    private Optional<Mean> mean(Function<Case, Optional<Quartiles>> ratios) {
        List<Quartiles> counted = rows.stream()
                .filter(row -> row.subject().countsInMeans())
                .flatMap(row -> ratios.apply(row).stream())
                .toList();
        return counted.stream().mapToDouble(ratio -> Math.log(ratio.median())).average().stream()
                .mapToObj(logarithm -> new Mean(Math.exp(logarithm), counted.size()))
                .findAny();
    }

    private static Optional<Quartiles> quartiles(Map<Cell, List<Double>> values, Cell cell) {
        return Optional.ofNullable(values.get(cell))
                .map(rounds -> Quartiles.of(rounds.stream().mapToDouble(Double::doubleValue)));
    }
}
