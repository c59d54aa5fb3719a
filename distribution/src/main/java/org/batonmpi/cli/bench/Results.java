package org.batonmpi.cli.bench;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.batonmpi.cli.bench.Contender.Family;
import org.batonmpi.cli.bench.rank.BufferKind;

/** Each round's figure for each contender and row. The first contender is Baton. */
final class Results {
    private final List<Case> rows;
    private final List<Contender> contenders;
    private final Map<Cell, DoubleSummaryStatistics> figures = new HashMap<>();
    private final Set<Cell> failures = new HashSet<>();

    private record Cell(Contender contender, Case run) {}

    /** The best round, and by what fraction of it the worst was worse. */
    record Figure(double best, double spread, long rounds) {}

    /** Leaves out the contenders that run none of the rows. */
    Results(List<Case> rows, List<Contender> contenders) {
        this.rows = rows;
        this.contenders = contenders.stream()
                .filter(contender -> rows.stream()
                        .anyMatch(row -> contender.stands().apply(row).isPresent()))
                .toList();
    }

    List<Case> rows() {
        return rows;
    }

    List<Contender> contenders() {
        return contenders;
    }

    void add(Contender contender, Case run, double value) {
        figures.computeIfAbsent(new Cell(contender, run), cell -> new DoubleSummaryStatistics())
                .accept(value);
    }

    /** Records a failure, which also voids the case's other rounds. */
    void fail(Contender contender, Case run) {
        failures.add(new Cell(contender, run));
        figures.remove(new Cell(contender, run));
    }

    boolean hasFailed(Contender contender, Case row) {
        return cell(contender, row).filter(failures::contains).isPresent();
    }

    boolean anyFailed() {
        return !failures.isEmpty();
    }

    Optional<Figure> figure(Contender contender, Case row) {
        return cell(contender, row)
                .map(figures::get)
                .map(rounds -> new Figure(
                        rounds.getMin(),
                        rounds.getMin() > 0 ? rounds.getMax() / rounds.getMin() - 1 : 0,
                        rounds.getCount()));
    }

    /** Returns the best figure in a family divided by Baton's: above one, Baton is ahead. */
    OptionalDouble ratio(Family family, Case row) {
        OptionalDouble peers = best(family, row);
        double baton = best(Family.BATON, row).orElse(0);
        return peers.isPresent() && baton > 0 ? OptionalDouble.of(peers.getAsDouble() / baton) : OptionalDouble.empty();
    }

    /** Returns the rows of the geometric mean: timed calls on shared memory and MPI's own buffers, queues aside. */
    List<Case> rowsOfMean() {
        return rows.stream()
                .filter(row -> row.onSharedMemory() && row.buffer() == BufferKind.DIRECT)
                .filter(row -> row.subject().traits().countsBytes()
                        && !row.subject().traits().ownJob())
                .filter(row -> ratio(Family.C, row).isPresent())
                .toList();
    }

    /** Returns the geometric mean of the ratios to the best C library. */
    OptionalDouble mean() {
        return rowsOfMean().stream()
                .mapToDouble(row -> Math.log(ratio(Family.C, row).orElseThrow()))
                .average()
                .stream()
                .map(Math::exp)
                .findAny();
    }

    private OptionalDouble best(Family family, Case row) {
        return contenders.stream()
                .filter(contender -> contender.family() == family)
                .flatMap(contender -> figure(contender, row).stream())
                .mapToDouble(Figure::best)
                .min();
    }

    private static Optional<Cell> cell(Contender contender, Case row) {
        return contender.stands().apply(row).map(run -> new Cell(contender, run));
    }
}
