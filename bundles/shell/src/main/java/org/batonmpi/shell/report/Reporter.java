package org.batonmpi.shell.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.Baton;
import org.batonmpi.shell.report.RankReport.BlockedThread;
import org.batonmpi.shell.report.RankReport.QueueReport;
import org.batonmpi.shell.report.RankReport.RouteReport;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Snapshot;
import org.jspecify.annotations.Nullable;

/** Turns the core's snapshot into this rank's report. */
public final class Reporter {
    private static final int FRAMES = 4;

    private final Snapshot snapshot;

    private Reporter(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** Reports on a session, with its queues and threads if {@code deep}. */
    public static RankReport report(Device device, Map<String, String> netmods, boolean deep) {
        Reporter reporter = new Reporter(device.snapshot());
        Snapshot snapshot = reporter.snapshot;
        return new RankReport(
                snapshot.self().rank(),
                "",
                device.routes().preferred(),
                netmods,
                snapshot.routes().stream()
                        .sorted(Comparator.comparing(Snapshot.Route::peer))
                        .map(reporter::route)
                        .toList(),
                snapshot.counters(),
                deep ? reporter.queued() : List.of(),
                deep ? reporter.waiters() : List.of(),
                deep ? reporter.mainThread() : List.of());
    }

    private RouteReport route(Snapshot.Route route) {
        List<Long> counts = List.of(
                route.messagesSent(),
                route.bytesSent(),
                route.messagesReceived(),
                route.bytesReceived(),
                route.swaps(),
                route.failovers(),
                route.retransmissions());
        return new RouteReport(name(route.peer()), route.state(), route.netmod(), route.provider(), counts);
    }

    private List<QueueReport> queued() {
        List<QueueReport> queued = new ArrayList<>();
        BiConsumer<String, List<Snapshot.Entry>> list = (queue, entries) -> entries.forEach(
                entry -> queued.add(new QueueReport(Baton.communicatorOf(entry.context()), queue, describe(entry))));
        list.accept("posted", snapshot.posted());
        list.accept("unexpected", snapshot.unexpected());
        list.accept("sending", snapshot.sends());
        // Baton's own standing receives, such as the one that serves windows, say nothing about the program.
        queued.removeIf(entry ->
                entry.communicator().equals("(internal)") && entry.queue().equals("posted"));
        return queued;
    }

    private List<BlockedThread> waiters() {
        Map<Thread, List<Snapshot.Entry>> awaited = new LinkedHashMap<>();
        for (Snapshot.Wait wait : snapshot.waits()) {
            List<Snapshot.Entry> entries = awaited.computeIfAbsent(wait.thread(), thread -> new ArrayList<>());
            Snapshot.Entry entry = wait.entry();
            if (entry != null) {
                entries.add(entry);
            }
        }
        return awaited.entrySet().stream()
                .map(wait -> waiter(wait.getKey(), wait.getValue()))
                .toList();
    }

    /** A thread with no entry of its own is in a collective, and is taken to await the collectives' open steps. */
    private BlockedThread waiter(Thread thread, List<Snapshot.Entry> own) {
        List<Snapshot.Entry> entries = !own.isEmpty()
                ? own
                : Stream.concat(snapshot.posted().stream(), snapshot.sends().stream())
                        .filter(entry -> Baton.communicatorOf(entry.context()).endsWith("(collective)"))
                        .toList();
        String what = entries.stream()
                .limit(FRAMES)
                .map(entry -> describe(entry) + ", on " + Baton.communicatorOf(entry.context()))
                .collect(Collectors.joining(
                        own.isEmpty() ? "; and " : "; or ", "", entries.size() > FRAMES ? "; ..." : ""));
        List<Integer> ranks =
                entries.stream().map(entry -> rankOf(entry.peer())).distinct().toList();
        String name = thread.getName().isEmpty() ? "#" + thread.threadId() : thread.getName();
        return new BlockedThread(name, what.isEmpty() ? "other ranks" : what, ranks, own.isEmpty(), frames(thread));
    }

    private List<String> mainThread() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("main"))
                .filter(thread -> snapshot.waits().stream().noneMatch(wait -> wait.thread() == thread))
                .findAny()
                .map(Reporter::frames)
                .orElse(List.of());
    }

    /** Returns the program's call of MPI and its callers, or else the top of the stack from the last call of the JDK. */
    private static List<String> frames(Thread thread) {
        List<StackTraceElement> stack = List.of(thread.getStackTrace());
        int first = 0;
        while (first + 1 < stack.size()
                && "java.base".equals(stack.get(first + 1).getModuleName())) {
            first++;
        }
        for (int i = 0; i < stack.size(); i++) {
            first = stack.get(i).getClassName().startsWith("mpi.") ? i : first;
        }
        return stack.stream()
                .skip(first)
                .limit(FRAMES)
                .map(StackTraceElement::toString)
                .toList();
    }

    private String describe(Snapshot.Entry entry) {
        ProcessId peer = entry.peer();
        return entry.kind()
                + (entry.kind().contains("send") ? " to " : " from ")
                + (peer == null ? "any rank" : "rank " + name(peer))
                + (entry.tag() == Device.ANY ? ", any tag" : ", tag " + entry.tag())
                + (entry.kind().contains("probe") ? "" : ", " + entry.bytes() + " bytes");
    }

    private int rankOf(@Nullable ProcessId peer) {
        if (peer == null) {
            return RankReport.ANY_RANK;
        }
        return peer.job().equals(snapshot.self().job()) ? peer.rank() : RankReport.OUTSIDER;
    }

    private String name(ProcessId peer) {
        return rankOf(peer) == RankReport.OUTSIDER ? peer.job() + ":" + peer.rank() : Integer.toString(peer.rank());
    }
}
