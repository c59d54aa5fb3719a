package org.batonmpi.fabric.port;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.batonmpi.provider.fabric.ChannelListener;

/**
 * A message between ports.
 *
 * <pre>
 *  0  the receiver's number for the channel (24 bits), kind (8 bits)
 *  4  sequence number, from a start that the receiver chose
 *  8  header word; in PROBE and ACK, a count of DATA messages
 * 16  envelope word
 * 24  payload; in LANDED, the loan (4) and the length of the payload (4)
 * </pre>
 */
final class MessageLayout {
    static final byte VERSION = 4;

    static final int ROUTE = 0;
    static final int SEQUENCE = 4;
    static final int HEADER = 8;
    static final int ENVELOPE = 16;
    static final int PAYLOAD = 24;
    static final int LOAN = 24;
    static final int LANDED_BYTES = 28;

    static final int KIND_SHIFT = 24;
    static final int CHANNEL_MASK = (1 << KIND_SHIFT) - 1;

    /** A netmod's message. */
    static final int DATA = 0;

    /** Asks for an ACK. */
    static final int PROBE = 1;

    /** Says that everything before a PROBE has arrived. */
    static final int ACK = 2;

    /** Asks for the doorbell to be rung with the next message. */
    static final int SLEEP = 3;

    /** Stands for a DATA message whose payload is in a lent receive. It never travels. */
    static final int LANDED = 4;

    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private MessageLayout() {}

    static int kind(MemorySegment memory, long offset) {
        return memory.get(INT, offset + ROUTE) >>> KIND_SHIFT;
    }

    /** Gives a DATA or LANDED message to a listener. */
    static void deliver(ChannelListener to, MemorySegment memory, long offset, int bytes) {
        long header = memory.get(LONG, offset + HEADER);
        long envelope = memory.get(LONG, offset + ENVELOPE);
        if (kind(memory, offset) == DATA) {
            to.onMessage(header, envelope, memory, offset + PAYLOAD, bytes - PAYLOAD);
        } else {
            int length = memory.get(INT, offset + LANDED_BYTES);
            to.onMatched(memory.get(INT, offset + LOAN), header, envelope, length);
        }
    }

    /** Copies a message out of the library's memory. */
    static MemorySegment keep(MemorySegment memory, long offset, int bytes) {
        MemorySegment copy = MemorySegment.ofArray(new long[Math.ceilDiv(bytes, Long.BYTES)]);
        MemorySegment.copy(memory, offset, copy, 0, bytes);
        return copy.asSlice(0, bytes);
    }
}
