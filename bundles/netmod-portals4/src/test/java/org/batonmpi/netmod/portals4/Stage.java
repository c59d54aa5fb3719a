package org.batonmpi.netmod.portals4;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.MemoryDescriptor;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.OperationArguments;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.PortalsProvider;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.provider.portals.TargetProcess;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Remote;
import org.batonmpi.testkit.Rig;

/** Two interfaces of one provider, and words for short scenarios between them. Events are compared as text. */
final class Stage implements AutoCloseable {
    static final int QUEUE_EVENTS = 64;
    static final int PUT = MatchEntry.OP_PUT;
    static final int QUIET = MatchEntry.EVENT_LINK_DISABLE;

    final MemorySegment source = Arena.ofAuto().allocate(256);
    final MemorySegment memory = Arena.ofAuto().allocate(256);
    final Portal portal;

    private final Rig hosts;
    private final NetworkInterface near;
    private final NetworkInterface far;
    private final EventQueue originQueue;
    private final EventQueue targetQueue;
    private final MemoryDescriptor descriptor;
    private final TargetProcess toFar;
    private final TargetProcess toNear;

    Stage(PortalsProvider provider, Settings settings, boolean flowControl) throws IOException {
        hosts = new Rig(() -> Providers.software(Map.of()), settings.with(Portals4Settings.PROVIDER, "software"));
        near = open(provider);
        far = open(provider);
        originQueue = near.allocateQueue(QUEUE_EVENTS);
        descriptor = near.bind(originQueue);
        targetQueue = far.allocateQueue(QUEUE_EVENTS);
        portal = far.allocatePortal(targetQueue, flowControl);
        Rig.Lines lines = Rig.lines();
        Future<TargetProcess> other = Rig.inBackground(() -> far.connect(remote(near, false), lines.b()));
        toFar = near.connect(remote(far, true), lines.a());
        toNear = Rig.join(other);
        toFar.open(_ -> {});
        toNear.open(_ -> {});
        for (int i = 0; i < source.byteSize(); i++) {
            source.set(ValueLayout.JAVA_BYTE, i, (byte) (i + 1));
        }
    }

    MatchEntry entry(long userPointer, long start, long length, long bits, int options) {
        MatchEntry entry = new MatchEntry();
        entry.data = new Data(memory, true, null);
        entry.start = start;
        entry.length = length;
        entry.matchBits = bits;
        entry.options = options;
        entry.userPointer = userPointer;
        return entry;
    }

    long append(MatchEntry entry, Portal.ListType list) {
        assertEquals(ReturnCode.OK, portal.append(entry, list));
        return entry.handle;
    }

    long initiator() {
        return toNear.id();
    }

    /** Puts, with the header data 100 more than the bits, and returns the acknowledgement. */
    String put(long bits, long length, long remoteOffset) {
        assertEquals(ReturnCode.OK, descriptor.put(toFar, command(bits, length, remoteOffset)));
        List<String> events = new ArrayList<>(take(originQueue, 2));
        assertTrue(events.remove("SEND"), events::toString);
        return events.getFirst();
    }

    String get(long bits, long length, long remoteOffset) {
        assertEquals(ReturnCode.OK, descriptor.get(toFar, command(bits, length, remoteOffset)));
        return take(originQueue, 1).getFirst();
    }

    /** Checks that the target has had these events and no others. */
    void expect(String... events) {
        assertEquals(List.of(events), take(targetQueue, events.length));
    }

    @Override
    public void close() throws IOException {
        toFar.close();
        toNear.close();
        near.close();
        far.close();
        hosts.close();
    }

    private OperationArguments command(long bits, long length, long remoteOffset) {
        OperationArguments command = new OperationArguments();
        command.data = new Data(source, true, null);
        command.length = length;
        command.portalIndex = portal.index();
        command.matchBits = bits;
        command.remoteOffset = remoteOffset;
        command.headerData = bits + 100;
        return command;
    }

    /** Waits for that many events, and a little longer for any more. */
    private List<String> take(EventQueue queue, int count) {
        List<String> events = new ArrayList<>();
        long deadlineNs = System.nanoTime() + Rig.PATIENCE.toNanos();
        for (int quiet = 0;
                quiet < 100 && System.nanoTime() - deadlineNs < 0;
                quiet += events.size() >= count ? 1 : 0) {
            near.progress();
            far.progress();
            PortalsEvent event = queue.get();
            if (event != null) {
                events.add(describe(event));
            } else if (!far.progressesManually()) {
                LockSupport.parkNanos(100_000);
            }
        }
        return events;
    }

    private String describe(PortalsEvent event) {
        String kind = event.kind().name();
        if (event.kind() == EventKind.PT_DISABLED) {
            return kind;
        }
        if (event.failure() != FailureType.OK) {
            return kind + " " + event.failure().name();
        }
        return switch (event.kind()) {
            case SEND -> kind;
            case ACK, REPLY -> kind + " " + event.manipulatedLength;
            case LINK, AUTO_UNLINK, AUTO_FREE -> kind + " #" + event.userPointer;
            default -> {
                assertEquals(initiator(), event.initiator);
                assertTrue(event.kind() == EventKind.GET || event.headerData == event.matchBits + 100);
                // The reference library forgets the requested length of some unexpected headers.
                boolean arrival = event.kind() == EventKind.PUT || event.kind() == EventKind.GET;
                yield "%s #%d bits %d: %d%s at %d, asked %d"
                        .formatted(
                                kind,
                                event.userPointer,
                                event.matchBits,
                                event.manipulatedLength,
                                arrival ? " of " + event.requestedLength : "",
                                event.start,
                                event.remoteOffset);
            }
        };
    }

    private NetworkInterface open(PortalsProvider provider) throws IOException {
        return provider.open(hosts.open(true).host(), new Limits(1024, 1024, 1024, 1 << 20));
    }

    private static Remote remote(NetworkInterface network, boolean dialled) {
        return new Remote(new ProcessId("stage", dialled ? 1 : 0), true, dialled, network.address());
    }
}
