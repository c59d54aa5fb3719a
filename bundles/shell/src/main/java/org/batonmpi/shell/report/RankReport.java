package org.batonmpi.shell.report;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.batonmpi.shell.wire.CtlFrame;

/**
 * What one rank says about itself.
 *
 * @param silence why the rank gave no report; empty if it did
 * @param netmods each netmod present, with its bundle's version
 * @param queued empty unless the queues were asked for, as are {@code waiters} and {@code elsewhere}
 * @param elsewhere where the main thread is, if it is not among the waiters
 */
public record RankReport(
        int rank,
        String silence,
        String preferred,
        Map<String, String> netmods,
        List<RouteReport> routes,
        Map<String, Long> counters,
        List<QueueReport> queued,
        List<BlockedThread> waiters,
        List<String> elsewhere) {
    /** In place of a rank that is waited for: any other. */
    public static final int ANY_RANK = -1;

    /** In place of a rank that is waited for: a process of another job. */
    public static final int OUTSIDER = -2;

    /** The names of {@link RouteReport#counts}. */
    public static final List<String> COUNTS = List.of(
            "messagesSent", "bytesSent", "messagesReceived", "bytesReceived", "swaps", "failovers", "retransmissions");

    /** The way to a peer, which is a rank or {@code job:rank}. */
    public record RouteReport(String peer, String state, String netmod, String provider, List<Long> counts) {
        long messages() {
            return counts.get(0) + counts.get(2);
        }
    }

    /** An entry of one of a communicator's queues. */
    public record QueueReport(String communicator, String queue, String entry) {}

    /**
     * A thread that is blocked in MPI.
     *
     * @param needsAll whether it needs every one of {@code ranks} to act, as in a collective, or just one
     * @param frames the call and its callers
     */
    public record BlockedThread(
            String thread, String what, List<Integer> ranks, boolean needsAll, List<String> frames) {}

    /** Stands for a rank that did not answer. */
    public static RankReport silent(int rank, String why) {
        return new RankReport(rank, why, "", Map.of(), List.of(), Map.of(), List.of(), List.of(), List.of());
    }

    /** Reads what {@link #write} wrote. */
    public static RankReport read(CtlFrame in) {
        return new RankReport(
                in.takeInt(),
                in.take(),
                in.take(),
                readMap(in, CtlFrame::take),
                in.takeList(
                        m -> new RouteReport(m.take(), m.take(), m.take(), m.take(), m.takeList(CtlFrame::takeLong))),
                readMap(in, CtlFrame::takeLong),
                in.takeList(m -> new QueueReport(m.take(), m.take(), m.take())),
                in.takeList(m -> new BlockedThread(
                        m.take(),
                        m.take(),
                        m.takeList(CtlFrame::takeInt),
                        m.takeBoolean(),
                        m.takeList(CtlFrame::take))),
                in.takeList(CtlFrame::take));
    }

    /** Appends this report. */
    public CtlFrame write(CtlFrame out) {
        BiConsumer<Map.Entry<String, ?>, CtlFrame> pair = (entry, m) -> m.add(entry.getKey(), entry.getValue());
        return out.add(rank, silence, preferred)
                .addList(netmods.entrySet(), pair::accept)
                .addList(
                        routes,
                        (route, m) -> m.add(route.peer, route.state, route.netmod, route.provider)
                                .addList(route.counts, RankReport::one))
                .addList(counters.entrySet(), pair::accept)
                .addList(queued, (entry, m) -> m.add(entry.communicator, entry.queue, entry.entry))
                .addList(
                        waiters,
                        (waiter, m) -> m.add(waiter.thread, waiter.what)
                                .addList(waiter.ranks, RankReport::one)
                                .add(waiter.needsAll)
                                .addList(waiter.frames, RankReport::one))
                .addList(elsewhere, RankReport::one);
    }

    long messages() {
        return routes.stream().mapToLong(RouteReport::messages).sum();
    }

    private static void one(Object value, CtlFrame out) {
        out.add(value);
    }

    private static <T> Map<String, T> readMap(CtlFrame in, Function<CtlFrame, T> value) {
        Map<String, T> map = new TreeMap<>();
        in.takeList(m -> Map.entry(m.take(), value.apply(m)))
                .forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return map;
    }
}
