package org.batonmpi.shell.report;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batonmpi.shell.report.RankReport.BlockedThread;
import org.batonmpi.shell.report.RankReport.QueueReport;
import org.batonmpi.shell.report.RankReport.RouteReport;
import org.batonmpi.spi.device.Snapshot;

/** The text of {@code dump}. */
public final class DumpText {
    private static final int LISTED = 20;

    private DumpText() {}

    /** Describes the {@code shown} ranks, and the deadlocks that two reports of every rank reveal. */
    public static String of(List<RankReport> earlier, List<RankReport> later, List<Integer> shown) {
        StringBuilder text = new StringBuilder();
        shown.forEach(rank -> describe(later.get(rank), text));
        List<List<Integer>> cycles = DeadlockDetector.cycles(earlier, later);
        for (List<Integer> cycle : cycles) {
            cycle.forEach(rank -> text.append(rank.equals(cycle.getFirst()) ? "deadlock: " : "")
                    .append("rank ")
                    .append(rank)
                    .append(" -> "));
            text.append("rank ").append(cycle.getFirst()).append('\n');
        }
        return text.append(cycles.isEmpty() ? "no deadlock cycle found\n" : "").toString();
    }

    private static void describe(RankReport report, StringBuilder text) {
        text.append("rank ").append(report.rank());
        text.append(report.silence().isEmpty() ? "\n" : " does not answer: " + report.silence() + "\n");
        for (BlockedThread waiter : report.waiters()) {
            text.append("  thread %s waits for: %s\n".formatted(waiter.thread(), waiter.what()));
            waiter.frames()
                    .forEach(frame -> text.append("      at ").append(frame).append('\n'));
        }
        text.append(report.elsewhere().isEmpty() ? "" : "  thread main is not blocked in MPI\n");
        report.elsewhere()
                .forEach(frame -> text.append("      at ").append(frame).append('\n'));
        for (RouteReport route : report.routes()) {
            text.append("  VC to rank %s: %s, on %s\n".formatted(route.peer(), route.state(), route.netmod()));
        }
        Map<String, List<QueueReport>> queues = report.queued().stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.communicator() + ", " + entry.queue(), TreeMap::new, Collectors.toList()));
        queues.forEach((queue, entries) -> {
            long listed = report.queued().stream()
                    .filter(entry -> entry.queue().equals(entries.getFirst().queue()))
                    .count();
            text.append(
                    "  %s: %d%s\n".formatted(queue, entries.size(), listed < Snapshot.MAX_ENTRIES ? "" : " or more"));
            entries.stream()
                    .limit(LISTED)
                    .forEach(entry -> text.append("    ").append(entry.entry()).append('\n'));
            text.append(entries.size() > LISTED ? "    ...\n" : "");
        });
        text.append('\n');
    }
}
