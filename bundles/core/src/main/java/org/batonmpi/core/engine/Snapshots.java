package org.batonmpi.core.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batonmpi.core.match.Envelope;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Snapshot;
import org.jspecify.annotations.Nullable;

/** Describes an engine for people. Called with the lock held. */
final class Snapshots {
    private Snapshots() {}

    static Snapshot of(Engine engine) {
        Inbox inbox = engine.inbox;
        List<Snapshot.Route> routes = new ArrayList<>();
        List<Snapshot.Entry> sends = new ArrayList<>();
        for (Vc vc : engine.contacted) {
            routes.add(route(vc));
            Stream.concat(vc.unanswered.toList().stream(), vc.queued.stream())
                    .limit(Snapshot.MAX_ENTRIES - sends.size())
                    .forEachOrdered(send -> sends.add(entry(send)));
        }
        routes.sort(Comparator.comparing(Snapshot.Route::peer));
        List<Snapshot.Entry> posted = Stream.of(inbox.posted, inbox.probes)
                .flatMap(queue -> queue.select(receive -> true, Snapshot.MAX_ENTRIES).stream())
                .limit(Snapshot.MAX_ENTRIES)
                .map(Snapshots::entry)
                .toList();
        List<Snapshot.Entry> unexpected = inbox.unexpected.select(message -> true, Snapshot.MAX_ENTRIES).stream()
                .map(Snapshots::entry)
                .toList();
        return new Snapshot(engine.self, routes, counters(engine), posted, unexpected, sends, waits(engine));
    }

    private static Snapshot.Route route(Vc vc) {
        Path path = vc.open != null ? vc.open : vc.route.current();
        return new Snapshot.Route(
                vc.id(),
                vc.failure != null ? "MORIBUND" : vc.active ? vc.close.name() : "INACTIVE",
                path == null ? "none" : path.transport.name,
                path == null ? "none" : path.connection.provider(),
                vc.messagesSent,
                vc.bytesSent,
                vc.messagesReceived,
                vc.bytesReceived,
                vc.route.swaps,
                vc.route.failovers,
                vc.out.retransmissions);
    }

    private static Map<String, Long> counters(Engine engine) {
        Map<String, Long> counters = new TreeMap<>();
        counters.put("posted", (long) engine.inbox.posted.size() + engine.inbox.probes.size());
        counters.put("unexpected", (long) engine.inbox.unexpected.size());
        counters.put("unexpected.bytes", engine.inbox.budget.used());
        counters.put("credit.stops", engine.inbox.creditStops);
        counters.put("lmt.direct.bytes", engine.transfers.directBytes);
        counters.put("lmt.netmod.bytes", engine.transfers.netmodBytes);
        counters.put("lmt.restarts", engine.transfers.restarts);
        (engine.lending != null ? engine.lending : new Lending(engine)).count(counters);
        for (Transport transport : engine.polled()) {
            transport.endpoint().counters((name, value) -> counters.put(transport.name + "." + name, value));
        }
        return counters;
    }

    private static List<Snapshot.Wait> waits(Engine engine) {
        List<Snapshot.Wait> waits = new ArrayList<>();
        for (Parking.Parked parked : engine.parking.parked.toList()) {
            for (Operation operation : parked.operations) {
                if (operation != null && Operations.isPending(operation) && waits.size() < Snapshot.MAX_ENTRIES) {
                    Object owner = Operations.owner(operation);
                    Snapshot.Entry entry = owner instanceof Send send
                            ? entry(send)
                            : owner instanceof Receive receive ? entry(receive) : null;
                    waits.add(new Snapshot.Wait(Objects.requireNonNull(parked.thread), entry));
                }
            }
        }
        return waits;
    }

    private static Snapshot.Entry entry(Send send) {
        return entry(send.synchronous ? "synchronous send" : "send", send.vc, send.envelope, send.source, send.length);
    }

    private static Snapshot.Entry entry(Receive receive) {
        String kind = receive.kind == Receive.Kind.RECEIVE ? "receive" : "probe";
        return entry(kind, receive.from, receive.envelope, receive.source, Math.max(0, receive.capacity));
    }

    private static Snapshot.Entry entry(Message message) {
        String kind = message.buffer != null ? "message" : "announced message";
        return entry(kind, message.vc, message.envelope, message.source, message.length);
    }

    private static Snapshot.Entry entry(String kind, @Nullable Vc peer, long envelope, int source, long bytes) {
        ProcessId id = peer == null ? null : peer.id();
        return new Snapshot.Entry(kind, id, Envelope.context(envelope), source, Envelope.tag(envelope), bytes);
    }
}
