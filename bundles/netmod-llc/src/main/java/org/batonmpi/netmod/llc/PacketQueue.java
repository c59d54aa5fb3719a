package org.batonmpi.netmod.llc;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.PacketSink;

/**
 * Copies of the unsolicited packets that a channel has refused, oldest first. It takes memory only once it is used.
 *
 * <pre>
 * record: header | envelope | length (8 bytes each) | payload, padded to 8 bytes
 * </pre>
 */
final class PacketQueue {
    static final int CAPACITY_BYTES = 32 << 10;

    private static final int ENVELOPE = 8;
    private static final int LENGTH = 16;
    private static final int PAYLOAD = 24;

    private MemorySegment memory = MemorySegment.NULL;
    private Data data = Data.EMPTY;
    private long head;
    private long tail;

    boolean isEmpty() {
        return head == tail;
    }

    /** Adds a packet, unless it does not fit. Room comes back when the queue has emptied. */
    boolean tryAdd(long header, long envelope, Data payload, long offset, int length) {
        if (after(tail, length) > CAPACITY_BYTES) {
            return false;
        }
        if (memory.byteSize() == 0) {
            memory = MemorySegment.ofArray(new long[CAPACITY_BYTES / Long.BYTES]);
            data = Data.of(memory);
        }
        if (length > 0) {
            payload.copyTo(offset, memory, tail + PAYLOAD, length);
        }
        memory.set(ValueLayout.JAVA_LONG, tail, header);
        memory.set(ValueLayout.JAVA_LONG, tail + ENVELOPE, envelope);
        memory.set(ValueLayout.JAVA_LONG, tail + LENGTH, length);
        tail = after(tail, length);
        return true;
    }

    /** Sends packets until the channel refuses one, and returns how many went. */
    int drainTo(FabricChannel channel) {
        int count = 0;
        while (head < tail) {
            int length = (int) word(head + LENGTH);
            long next = after(head, length);
            if (!channel.trySend(word(head), word(head + ENVELOPE), data, head + PAYLOAD, length, next < tail)) {
                return count;
            }
            head = next;
            count++;
        }
        head = 0;
        tail = 0;
        return count;
    }

    /** Shows every packet to the sink, and keeps them. */
    void replay(PacketSink sink) {
        for (long at = head; at < tail; at = after(at, word(at + LENGTH))) {
            sink.onPacket(word(at), word(at + ENVELOPE), memory, at + PAYLOAD, (int) word(at + LENGTH));
        }
    }

    private long word(long offset) {
        return memory.get(ValueLayout.JAVA_LONG, offset);
    }

    private static long after(long record, long length) {
        return record + PAYLOAD + ((length + 7) & -8);
    }
}
