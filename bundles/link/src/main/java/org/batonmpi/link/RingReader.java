package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.spi.netmod.PacketSink;

/** Reads packets from the other side's half of the shared memory, which it never writes. One thread at a time. */
final class RingReader {
    /** The most packets in a poll, and the most between two reports of the position. A power of two. */
    static final int BATCH = 64;

    private final ByteBuffer ownWords;
    private final ByteBuffer otherWords;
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
        ownWords = RingLayout.words(own);
        otherWords = RingLayout.words(other);
        this.other = other;
        this.onRoom = onRoom;
        slotMask = layout.slots() - 1;
        bulkMask = layout.bulkBytes() - 1;
        bulk = layout.bulk();
    }

    /** Delivers up to {@link #BATCH} packets and returns how many. */
    int poll(PacketSink sink) {
        ByteBuffer ring = otherWords;
        int count = 0;
        while (!stopped) {
            long next = position + 1;
            int slot = RingLayout.slotAt(position, slotMask);
            long word = RingLayout.acquire(ring, slot);
            if ((int) (word >>> 32) != (int) next) {
                break;
            }
            int length = (int) word;
            long payload = (long) slot + RingLayout.PAYLOAD;
            boolean reports = (next & (BATCH - 1)) == 0;
            if (length > Link.INLINE_BYTES) {
                long start = ring.getLong(slot + RingLayout.PAYLOAD);
                payload = bulk + (start & bulkMask);
                bulkPosition = start + RingLayout.span(length);
                reports |= bulkPosition - bulkReported > bulkMask >> 3;
            }
            position = next;
            count++;
            long header = ring.getLong(slot + RingLayout.HEADER);
            long envelope = ring.getLong(slot + RingLayout.ENVELOPE);
            boolean goesOn = sink.onPacket(header, envelope, other, payload, length);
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
        long word = RingLayout.acquire(otherWords, RingLayout.slotAt(position, slotMask));
        return (int) (word >>> 32) == (int) (position + 1);
    }

    /** Touches the memory no more, even in the poll that is under way. */
    void stop() {
        stopped = true;
    }

    private void report() {
        if (!stopped) {
            bulkReported = bulkPosition;
            // Pair with acquire in RingWriter.findRoom: what lies before these positions may be overwritten.
            // The slots go first, so that a packet that still counts as unread still has its payload.
            RingLayout.release(ownWords, RingLayout.SLOTS_READ, position);
            RingLayout.release(ownWords, RingLayout.BULK_READ, bulkPosition);
            onRoom.run();
        }
    }
}
