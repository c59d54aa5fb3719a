package org.batonmpi.shell.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batonmpi.shell.report.RankReport.BlockedThread;

/** Finds the ranks that wait for each other. */
final class DeadlockDetector {
    private final List<RankReport> reports;
    private final Set<Integer> stuck = new TreeSet<>();

    private DeadlockDetector(List<RankReport> reports) {
        this.reports = reports;
    }

    /**
     * Returns cycles that between them pass through every rank that is on one. Ranks are not seen at one instant, so a
     * rank counts only if it was waiting, with the same message counts, in two reports.
     *
     * @param earlier a report of each rank, in order
     * @param later the same, taken afterwards
     */
    static List<List<Integer>> cycles(List<RankReport> earlier, List<RankReport> later) {
        DeadlockDetector search = new DeadlockDetector(later);
        for (RankReport report : later) {
            RankReport before = earlier.get(report.rank());
            if (!report.waiters().isEmpty() && !before.waiters().isEmpty() && report.messages() == before.messages()) {
                search.stuck.add(report.rank());
            }
        }
        for (boolean freed = true; freed; ) {
            freed = search.stuck.removeAll(
                    search.stuck.stream().filter(search::canProgress).toList());
        }
        List<List<Integer>> cycles = new ArrayList<>();
        for (int rank : search.stuck) {
            if (cycles.stream().noneMatch(cycle -> cycle.contains(rank))) {
                search.shortestCycle(rank).ifPresent(cycles::add);
            }
        }
        return cycles;
    }

    private boolean canProgress(int rank) {
        return reports.get(rank).waiters().stream().anyMatch(waiter -> {
            Predicate<Integer> mayAct = awaited -> candidates(rank, awaited).anyMatch(other -> !stuck.contains(other));
            return waiter.needsAll()
                    ? waiter.ranks().stream().allMatch(mayAct)
                    : waiter.ranks().stream().anyMatch(mayAct);
        });
    }

    private Stream<Integer> candidates(int rank, int awaited) {
        return awaited == RankReport.ANY_RANK
                ? reports.stream().map(RankReport::rank).filter(other -> other != rank)
                : Stream.of(awaited);
    }

    private Optional<List<Integer>> shortestCycle(int start) {
        Deque<List<Integer>> paths = new ArrayDeque<>(List.of(List.of(start)));
        Set<Integer> seen = new HashSet<>();
        while (!paths.isEmpty()) {
            List<Integer> path = paths.remove();
            int last = path.getLast();
            List<Integer> awaited = reports.get(last).waiters().stream()
                    .map(BlockedThread::ranks)
                    .flatMap(List::stream)
                    .flatMap(rank -> candidates(last, rank))
                    .filter(stuck::contains)
                    .toList();
            if (awaited.contains(start)) {
                return Optional.of(path);
            }
            for (int next : awaited) {
                if (seen.add(next)) {
                    paths.add(Stream.concat(path.stream(), Stream.of(next)).toList());
                }
            }
        }
        return Optional.empty();
    }
}
