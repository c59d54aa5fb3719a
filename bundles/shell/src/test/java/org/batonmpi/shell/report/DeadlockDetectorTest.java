package org.batonmpi.shell.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.batonmpi.shell.report.RankReport.BlockedThread;
import org.batonmpi.shell.report.RankReport.RouteReport;
import org.junit.jupiter.api.Test;

class DeadlockDetectorTest {
    @Test
    void namesEachCycleButNotTheRanksThatWaitBehindIt() {
        assertEquals(
                List.of(List.of(0, 2, 1), List.of(4, 5)),
                cycles(waits(0, 2), waits(1, 0), waits(2, 1), waits(3, 0), waits(4, 5), waits(5, 4)));
    }

    @Test
    void aRankThatComputesCanEndTheWait() {
        assertEquals(List.of(), cycles(waits(0, 1), waits(1, 2), computes(2)));
        assertEquals(List.of(), cycles(waits(0, 1, 2), waits(1, 0), computes(2)));
        assertEquals(List.of(), cycles(waits(0, RankReport.ANY_RANK), waits(1, 0), computes(2)));
        assertEquals(List.of(), cycles(waits(0, 1, RankReport.OUTSIDER), waits(1, 0)));
    }

    @Test
    void anySourceIsStuckWhenEveryOtherRankIs() {
        assertEquals(List.of(List.of(0, 1)), cycles(waits(0, RankReport.ANY_RANK), waits(1, RankReport.ANY_RANK)));
    }

    @Test
    void aCollectiveIsStuckOnOneStuckRank() {
        RankReport collective = report(0, 0, List.of(new BlockedThread("main", "", List.of(1, 2), true, List.of())));
        assertEquals(List.of(List.of(0, 1)), cycles(collective, waits(1, 0), computes(2)));
    }

    @Test
    void ranksWhoseCountsMoveAreNotDeadlocked() {
        List<RankReport> later = List.of(report(0, 7, waits(0, 1).waiters()), waits(1, 0));
        assertEquals(List.of(), DeadlockDetector.cycles(List.of(waits(0, 1), waits(1, 0)), later));
    }

    private static List<List<Integer>> cycles(RankReport... reports) {
        return DeadlockDetector.cycles(List.of(reports), List.of(reports));
    }

    private static RankReport waits(int rank, Integer... forOneOf) {
        return report(rank, 0, List.of(new BlockedThread("main", "", List.of(forOneOf), false, List.of())));
    }

    private static RankReport computes(int rank) {
        return report(rank, 0, List.of());
    }

    private static RankReport report(int rank, long sent, List<BlockedThread> waiters) {
        RouteReport route = new RouteReport("9", "ACTIVE", "shm", "built in", List.of(sent, 0L, 0L, 0L, 0L, 0L, 0L));
        return new RankReport(rank, "", "auto", Map.of(), List.of(route), Map.of(), List.of(), waiters, List.of());
    }
}
