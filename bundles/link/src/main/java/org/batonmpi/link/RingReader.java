package org.batonmpi.link;

import static org.batonmpi.link.RingLayout.WORD;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.netmod.PacketSink;

/** Reads packets from the other side's half of the shared memory, which it never writes. One thread at a time. */
final class RingReader {
    /** The most packets in a poll, and the most between two reports of the position. A power of two. */
    static final int BATCH = 64;

    private final MemorySegment own;
    private final MemorySegment other;
    private final Runnable onRoom;
    private final int slotMask;
    private final int bulkMask;
    private final long bulk;
    private long position;
    private long bulkPosition;
    private long bulkReported;
    private boolean stopped;

    /** Makes a reader that calls {@code onRoom} whenever it has told the writer of more room. */
    RingReader(RingLayout layout, MemorySegment own, MemorySegment other, Runnable onRoom) {
        this.own = own;
        this.other = other;
        this.onRoom = onRoom;
        slotMask = layout.slots() - 1;
        bulkMask = layout.bulkBytes() - 1;
        bulk = layout.bulk();
    }

    /** Delivers up to {@link #BATCH} packets and returns how many. */
    int poll(PacketSink sink) {
        MemorySegment ring = other;
        int count = 0;
        while (!stopped) {
            long next = position + 1;
            long slot = RingLayout.slotAt(position, slotMask);
            long word = (long) WORD.getAcquire(ring, slot);
            if ((int) (word >>> 32) != (int) next) {
                break;
            }
            int length = (int) word;
            long payload = slot + RingLayout.PAYLOAD;
            boolean reports = (next & (BATCH - 1)) == 0;
            if (length > Link.INLINE_BYTES) {
                long start = (long) WORD.get(ring, payload);
                payload = bulk + (start & bulkMask);
                bulkPosition = start + RingLayout.span(length);
                reports |= bulkPosition - bulkReported > bulkMask >> 3;
            }
            position = next;
            count++;
            long header = (long) WORD.get(ring, slot + RingLayout.HEADER);
            long envelope = (long) WORD.get(ring, slot + RingLayout.ENVELOPE);
            boolean goesOn = sink.onPacket(header, envelope, ring, payload, length);
            if (reports) {
                report();
            }
            if (!goesOn || count == BATCH) {
                break;
            }
        }
        return count;
    }

    boolean hasPacket() {
        long word = (long) WORD.getAcquire(other, RingLayout.slotAt(position, slotMask));
        return (int) (word >>> 32) == (int) (position + 1);
    }

    /** Touches the memory no more, even in the poll that is under way. */
    void stop() {
        stopped = true;
    }

    private void report() {
        if (!stopped) {
            bulkReported = bulkPosition;
            // Pair with getAcquire in RingWriter.findRoom: what lies before these positions may be overwritten.
            // The slots go first, so that a packet that still counts as unread still has its payload.
            WORD.setRelease(own, RingLayout.SLOTS_READ, position);
            WORD.setRelease(own, RingLayout.BULK_READ, bulkPosition);
            onRoom.run();
        }
    }
}
