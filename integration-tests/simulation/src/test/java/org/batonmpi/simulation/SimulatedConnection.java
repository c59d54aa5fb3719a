package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Retention;

/**
 * One side of a {@link SimulatedLink}. It uses every freedom that the netmod contract gives, and checks the core's
 * half.
 */
final class SimulatedConnection implements Connection, Retention, Lmt {
    /** A packet, or, with a transfer, a whole payload. */
    private record InFlight(long header, long envelope, byte[] bytes, Long transfer) {}

    private record Range(Data data, long offset, long length) {}

    private final SimulatedLink link;
    private final int otherSide;
    private final ArrayDeque<InFlight> held = new ArrayDeque<>();
    private final ArrayDeque<InFlight> flying = new ArrayDeque<>();
    private final ArrayDeque<InFlight> arrived = new ArrayDeque<>();
    private final ArrayDeque<InFlight> retained = new ArrayDeque<>();
    private final Map<Long, Range> receiving = new HashMap<>();
    private final Map<Long, Range> exposed = new HashMap<>();

    /** The packets in {@link #arrived} that have landed, and their loans. */
    private final IdentityHashMap<InFlight, Integer> landed = new IdentityHashMap<>();

    SimulatedOffload card;
    SimulatedMemory memory;
    private Receiver receiver;
    private boolean told;
    boolean closed;

    SimulatedConnection(SimulatedLink link, int otherSide) {
        this.link = link;
        this.otherSide = otherSide;
    }

    private SimulatedConnection other() {
        return link.end(otherSide);
    }

    @Override
    public String provider() {
        return "simulation";
    }

    @Override
    public int maxPayload() {
        return link.maxPayload;
    }

    @Override
    public void start(Receiver core) {
        receiver = core;
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        assertTrue(receiver != null && !closed && length <= link.maxPayload, "a send that the contract forbids");
        if (told || held.size() + flying.size() + other().arrived.size() >= link.capacity) {
            return false;
        }
        InFlight item = new InFlight(header, envelope, read(new Range(data, offset, length)), null);
        held.add(item);
        if (!link.isLossy()) {
            retained.add(item);
            if (retained.size() > link.capacity) {
                retained.remove();
            }
        }
        if (!more || !link.isLossy()) {
            releaseBuffers();
        }
        memory.allocate(); // At the worst moment: the packet has gone, and the core does not know.
        return true;
    }

    private static byte[] read(Range range) {
        byte[] bytes = new byte[(int) range.length()];
        range.data().copyTo(range.offset(), MemorySegment.ofArray(bytes), 0, bytes.length);
        return bytes;
    }

    private void releaseBuffers() {
        flying.addAll(held);
        held.clear();
    }

    void carry() {
        if (link.silent || (link.reset && link.isLossy())) {
            flying.clear();
        }
        while (!flying.isEmpty() && !link.simulation.oneIn(4)) {
            other().arrive(flying.remove());
        }
    }

    private void arrive(InFlight item) {
        if (offload() != null && receiver != null && !told && !closed && item.transfer() == null) {
            SimulatedOffload.Lent lent = card.find(item.header(), item.envelope(), item.bytes().length);
            if (lent != null
                    && arrived.stream()
                            .noneMatch(earlier -> !landed.containsKey(earlier)
                                    && lent.accepts(earlier.header(), earlier.envelope()))) {
                card.land(lent, item.bytes());
                landed.put(item, lent.loan());
            }
        }
        arrived.add(item);
    }

    boolean owesReport() {
        return !landed.isEmpty();
    }

    @Override
    public Offload offload() {
        return link.kind == SimulatedNetMod.NetModKind.RDMA && Offload.isWanted(link.simulation.settings, false)
                ? card
                : null;
    }

    int poll() {
        if (receiver == null || told || closed) {
            return 0;
        }
        releaseBuffers();
        int count = 0;
        for (; !arrived.isEmpty() && !closed && (owesReport() || !link.simulation.oneIn(16)); count++) {
            InFlight item = arrived.remove();
            MemorySegment bytes = MemorySegment.ofArray(item.bytes());
            if (landed.containsKey(item)) {
                receiver.onMatched(landed.remove(item), item.header(), item.envelope(), item.bytes().length);
            } else if (item.transfer() == null) {
                receiver.onPacket(item.header(), item.envelope(), bytes, 0, item.bytes().length);
            } else {
                Range range = receiving.remove(item.transfer());
                assertEquals(range.length(), bytes.byteSize());
                range.data().copyFrom(range.offset(), bytes, 0, range.length());
                receiver.onPayload(item.transfer());
            }
        }
        boolean ended = link.reset || (other().closed && other().flying.isEmpty());
        if (ended && !closed && !link.silent && arrived.isEmpty() && link.simulation.oneIn(3)) {
            told = true;
            receiver.onBroken("reset");
            count++;
        }
        return count;
    }

    @Override
    public boolean isFlushed() {
        return held.isEmpty();
    }

    @Override
    public Retention retention() {
        return link.isLossy() ? null : this;
    }

    @Override
    public void recover(PacketSink sink) {
        for (InFlight item : retained) {
            sink.onPacket(item.header(), item.envelope(), MemorySegment.ofArray(item.bytes()), 0, item.bytes().length);
        }
    }

    @Override
    public boolean sharesMemory() {
        return !link.isLossy();
    }

    @Override
    public Lmt lmt() {
        return link.kind == SimulatedNetMod.NetModKind.RDMA ? this : null;
    }

    @Override
    public long thresholdBytes() {
        return 2048;
    }

    @Override
    public boolean needsNativeMemory() {
        return false;
    }

    @Override
    public long receive(long transfer, Data data, long offset, long length) {
        assertNull(receiving.put(transfer, new Range(data, offset, length)), "a transfer id was used twice");
        return transfer + 1;
    }

    @Override
    public long send(long transfer, long cookie, Data data, long offset, long length) {
        assertEquals(transfer + 1, cookie);
        exposed.put(transfer, new Range(data, offset, length));
        if (link.gets) {
            return transfer + 2;
        }
        flying.add(new InFlight(0, 0, read(exposed.get(transfer)), transfer));
        return NO_COOKIE;
    }

    @Override
    public void fetch(long transfer, long cookie) {
        assertEquals(transfer + 2, cookie);
        if (!other().closed) {
            other().flying.add(new InFlight(0, 0, read(other().exposed.get(transfer)), transfer));
        }
    }

    @Override
    public void release(long transfer) {
        assertNotNull(exposed.remove(transfer), "released what was not sent");
    }

    @Override
    public void close() {
        assertFalse(owesReport(), "closed with a message landed and not reported");
        closed = true;
        link.onClosed();
    }
}
