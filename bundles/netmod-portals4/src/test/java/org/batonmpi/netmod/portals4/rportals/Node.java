package org.batonmpi.netmod.portals4.rportals;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.TargetProcess;
import org.batonmpi.provider.software.portals.SoftwarePortals;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.netmod.Remote;

/** A process of the property test: rportals on a software interface with random, tiny limits. */
final class Node {
    static final int PUTS = 0;
    static final int GETS = 1;
    static final int SIGNALS = 2;
    static final int RELIABLE_PORTALS = 3;

    private static final int MAX_BYTES = 2500;
    private static final byte[] PATTERN = new byte[2 * MAX_BYTES];

    static {
        new SplittableRandom(0).nextBytes(PATTERN);
    }

    final RPortals rportals;
    final List<Side> sides = new ArrayList<>();

    private final NetworkInterface network;
    private final SplittableRandom random;
    private final MemorySegment overflow = MemorySegment.ofArray(new byte[4 * MAX_BYTES]);

    Node(SplittableRandom random, Map<String, MemoryLinks.Link> wires) throws IOException {
        this.random = random;
        Limits limits = new Limits(16, 1 + random.nextInt(16), 16, MAX_BYTES);
        SoftwarePortals provider = new SoftwarePortals(_ -> new MemoryLinks(random, wires), Map.of());
        network = ShuffledQueue.around(provider.open(null, limits), random);
        rportals = new RPortals(network, RELIABLE_PORTALS, 1 + random.nextInt(8), 2 + random.nextInt(60));
        rportals.rportal(PUTS).overflowInto(Data.of(overflow), 2, 2 * MAX_BYTES, MAX_BYTES);
        MatchEntry readable = new MatchEntry();
        readable.data = Data.of(MemorySegment.ofArray(PATTERN));
        readable.length = PATTERN.length;
        readable.ignoreBits = -1;
        readable.options = MatchEntry.OP_GET | MatchEntry.EVENT_LINK_DISABLE;
        rportals.rportal(GETS)
                .portal()
                .append(readable, Portal.ListType.PRIORITY)
                .check("append");
        ReliablePortal.acceptSignals(rportals.rportal(SIGNALS).portal(), 0);
    }

    /** Connects to another node. Neither side is open yet. */
    void connect(Node other, String wire) throws IOException {
        Side near = new Side(wire);
        Side far = other.new Side(wire);
        near.other = far;
        far.other = near;
    }

    void poll() {
        rportals.advance();
        network.progress();
        rportals.takeSignals();
        for (int rportal = 0; rportal < RELIABLE_PORTALS; rportal++) {
            ReliablePortal source = rportals.rportal(rportal);
            for (PortalsEvent event = source.next(); event != null; event = source.next()) {
                PortalsPeer peer = rportals.find((int) (event.matchBits >>> 32));
                if (peer != null && event.failure() == FailureType.OK) {
                    ((Side) peer.listener()).onArrival(rportal, event);
                }
            }
        }
        rportals.checkQueues();
    }

    long counter(String name) {
        Map<String, Long> counters = new HashMap<>();
        rportals.counters(counters::put);
        return counters.get(name);
    }

    private static void assertPattern(int number, MemorySegment memory, long offset, long length) {
        MemorySegment expected = MemorySegment.ofArray(PATTERN).asSlice(number % MAX_BYTES, length);
        assertEquals(-1, expected.mismatch(memory.asSlice(offset, length)), "the bytes of operation " + number);
    }

    /** One end of a connection. It numbers its operations, and checks that they arrive and end once each, in order. */
    final class Side implements PortalsPeer.CompletionListener {
        private final PortalsPeer peer = rportals.add();
        private final TargetProcess target;
        private final int[] submitted = new int[RELIABLE_PORTALS];
        private final int[] done = new int[RELIABLE_PORTALS];
        private final int[] arrived = new int[RELIABLE_PORTALS];
        private Side other;
        private boolean opened;
        private boolean closed;

        Side(String wire) throws IOException {
            target = network.connect(new Remote(new ProcessId(wire, 0), true, true, new byte[0]), null);
            sides.add(this);
        }

        void open() {
            if (!opened) {
                opened = true;
                int[] recovery = new int[RELIABLE_PORTALS];
                Arrays.setAll(recovery, rportal -> rportals.rportal(rportal).recoveryIndex());
                peer.open(target, other.peer.number(), recovery, this);
                target.open(peer::fail);
            }
        }

        void submit(int rportal) {
            int number = submitted[rportal]++;
            int length = rportal == SIGNALS ? 0 : random.nextInt(random.nextInt(8) == 0 ? MAX_BYTES : 40);
            QueuedOperation op = peer.sendQueue(rportal).prepare();
            op.isGet = rportal == GETS;
            if (op.isGet) {
                op.address(Data.of(MemorySegment.ofArray(new byte[length])), 0, length);
                op.remoteOffset = number % MAX_BYTES;
            } else {
                op.address(Data.of(MemorySegment.ofArray(PATTERN)), number % MAX_BYTES, length);
            }
            op.portalIndex = rportals.rportal(rportal).portal().index();
            op.matchBits = (long) other.peer.number() << 32 | number;
            peer.sendQueue(rportal).submit();
        }

        /** Leaves without a word, as a process that dies does. */
        void close() {
            closed = true;
            rportals.remove(peer);
            target.close();
            sides.remove(this);
        }

        boolean isSettled() {
            return other.closed ? !peer.isOpen() : Arrays.equals(submitted, done) && Arrays.equals(done, other.arrived);
        }

        @Override
        public void onDone(int rportal, QueuedOperation op) {
            assertEquals(done[rportal]++, (int) op.matchBits, "the order of completions");
            if (op.isGet) {
                assertPattern((int) op.matchBits, op.data.segment(), 0, op.length);
            }
        }

        @Override
        public void onFailed(String reason) {
            assertTrue(other.closed, reason);
        }

        void onArrival(int rportal, PortalsEvent event) {
            assertEquals(arrived[rportal]++, (int) event.matchBits, "the order of arrivals");
            if (rportal == PUTS) {
                assertPattern((int) event.matchBits, overflow, event.start, event.manipulatedLength);
            }
        }
    }
}
