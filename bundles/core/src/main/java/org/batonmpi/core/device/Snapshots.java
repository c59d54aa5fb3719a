package org.batonmpi.core.device;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batonmpi.core.message.Matcher;
import org.batonmpi.core.message.Receive;
import org.batonmpi.core.message.Send;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.progress.ParkedThreads;
import org.batonmpi.core.vc.SharedParts;
import org.batonmpi.core.vc.VcTable;
import org.batonmpi.core.vc.VirtualConnection;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Snapshot;
import org.jspecify.annotations.Nullable;

/** Describes an engine for people. Called with the lock held. */
final class Snapshots {
    private Snapshots() {}

    static Snapshot of(SharedParts parts, VcTable vcs) {
        List<Snapshot.Route> routes = new ArrayList<>();
        List<Snapshot.Entry> sends = new ArrayList<>();
        for (VirtualConnection vc : vcs.contacted()) {
            routes.add(vc.describe());
            vc.outbox().sends().stream()
                    .limit(Snapshot.MAX_ENTRIES - sends.size())
                    .forEachOrdered(send -> sends.add(send.describe()));
        }
        routes.sort(Comparator.comparing(Snapshot.Route::peer));
        Matcher matcher = parts.matcher();
        List<Snapshot.Entry> posted = matcher.posted().select(receive -> true, Snapshot.MAX_ENTRIES).stream()
                .map(Receive::describe)
                .toList();
        List<Snapshot.Entry> unexpected = matcher.unexpected().describe(Snapshot.MAX_ENTRIES);
        return new Snapshot(
                parts.self(),
                routes,
                counters(parts),
                posted,
                unexpected,
                sends,
                waits(parts.progress().parked()));
    }

    private static Map<String, Long> counters(SharedParts parts) {
        Map<String, Long> counters = new TreeMap<>();
        counters.put("posted", (long) parts.matcher().posted().size());
        parts.matcher().unexpected().count(counters);
        parts.matcher().offload().count(counters);
        parts.lmtCounters().count(counters);
        parts.replayBudget().count(counters);
        for (Transport transport : parts.router().transportsInUse()) {
            transport.count(counters);
        }
        return counters;
    }

    private static List<Snapshot.Wait> waits(ParkedThreads threads) {
        List<Snapshot.Wait> waits = new ArrayList<>();
        for (ParkedThreads.Parked parked : threads.toList()) {
            for (Operation operation : parked.operations()) {
                if (operation != null && Operations.isPending(operation) && waits.size() < Snapshot.MAX_ENTRIES) {
                    waits.add(new Snapshot.Wait(parked.thread(), describe(Operations.handle(operation))));
                }
            }
        }
        return waits;
    }

    private static Snapshot.@Nullable Entry describe(@Nullable Object handle) {
        return handle instanceof Send send
                ? send.describe()
                : handle instanceof Receive receive ? receive.describe() : null;
    }
}
