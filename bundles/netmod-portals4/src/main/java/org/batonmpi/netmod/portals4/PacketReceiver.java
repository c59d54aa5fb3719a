package org.batonmpi.netmod.portals4;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * Gives a connection's packets to the core in order. It keeps a copy of those that come before the connection has
 * started, or before their turn: Portals orders matching, but not events.
 */
final class PacketReceiver {
    private record EarlyPacket(long header, long envelope, MemorySegment payload) {}

    private final Map<Integer, EarlyPacket> early = new HashMap<>();
    private @Nullable Receiver sink;
    private int expected;

    void start(Receiver sink) {
        this.sink = sink;
        deliverEarly(sink);
    }

    /** Takes a packet's PUT event, and tells whether its sequence number is possible. */
    boolean onPut(PortalsEvent put, MemorySegment overflow) {
        int sequence = PutLayout.sequence(put.remoteOffset);
        long envelope = PutLayout.envelope(put.matchBits, put.remoteOffset);
        Receiver started = sink;
        int loan = LentEntries.loanOf(put);
        if (started == null || sequence != expected) {
            if (loan != LentEntries.NO_LOAN) {
                return false;
            }
            byte[] payload = overflow.asSlice(put.start, put.manipulatedLength).toArray(ValueLayout.JAVA_BYTE);
            return ((sequence - expected) & PutLayout.SEQUENCE_MASK) < PutLayout.WINDOW
                    && early.put(sequence, new EarlyPacket(put.headerData, envelope, MemorySegment.ofArray(payload)))
                            == null;
        }
        expected = (expected + 1) & PutLayout.SEQUENCE_MASK;
        if (loan == LentEntries.NO_LOAN) {
            started.onPacket(put.headerData, envelope, overflow, put.start, (int) put.manipulatedLength);
        } else {
            started.onMatched(loan, put.headerData, envelope, (int) put.requestedLength);
        }
        if (!early.isEmpty()) {
            deliverEarly(started);
        }
        return true;
    }

    private void deliverEarly(PacketSink started) {
        for (EarlyPacket next = early.remove(expected); next != null; next = early.remove(expected)) {
            expected = (expected + 1) & PutLayout.SEQUENCE_MASK;
            int length = (int) next.payload().byteSize();
            started.onPacket(next.header(), next.envelope(), next.payload(), 0, length);
        }
    }
}
