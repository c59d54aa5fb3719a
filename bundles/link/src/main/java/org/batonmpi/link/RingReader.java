package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.nio.LongBuffer;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.netmod.PacketSink;

/** Reads packets from the other side's half of the shared memory, which it never writes. One thread at a time. */
final class RingReader {
    /** The most packets in a poll, and the most between two reports of the position. A power of two. */
    static final int BATCH = 64;

    private final LongBuffer ownWords;
    private final LongBuffer otherWords;
    private final MemorySegment other;
    private final Runnable onRoom;
    private final int slotMask;
    private final int bulkMask;
    private final long bulk;
    private long position;
    private long bulkPosition;
    private long bulkReported;
    private boolean stopped;

    /** The first word of the next slot, when it was last read. */
    private long firstWord;

    /**
     * The bulk bytes that the next payload takes if it is like the last few. Watching them too makes them arrive together with the
     * slot, and not after it.
     */
    private int expectedSpan;

    @SuppressWarnings({"unused", "UnusedVariable"}) // It keeps the compiler from dropping the reads.
    private long watched;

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
        int count = 0;
        boolean goesOn = true;
        while (goesOn && hasPacket()) {
            count++;
            goesOn = deliver(sink) && count != BATCH;
        }
        return count;
    }

    /** Delivers the packet that {@link #hasPacket} has found, and returns what the sink does. */
    @DontInline
    private boolean deliver(PacketSink sink) {
        LongBuffer ring = otherWords;
        int slot = RingLayout.slotAt(position, slotMask);
        int length = (int) firstWord;
        long payload = (long) (slot + RingLayout.PAYLOAD) * Long.BYTES;
        boolean reports = (++position & (BATCH - 1)) == 0;
        if (length > Link.INLINE_BYTES) {
            expectedSpan = length <= RingLayout.MAX_WATCHED_BYTES ? Math.max(expectedSpan, RingLayout.span(length)) : 0;
            long start = RingLayout.startOf(bulkPosition, length, bulkMask);
            payload = bulk + (start & bulkMask);
            bulkPosition = start + RingLayout.span(length);
            reports |= bulkPosition - bulkReported > bulkMask >> 3;
        }
        long header = ring.get(slot + RingLayout.HEADER);
        boolean goesOn = sink.onPacket(header, ring.get(slot + RingLayout.ENVELOPE), other, payload, length);
        if (reports) {
            report();
        }
        return goesOn;
    }

    @DontInline
    boolean hasPacket() {
        if (stopped) {
            return false;
        }
        firstWord = RingLayout.acquire(otherWords, RingLayout.slotAt(position, slotMask));
        for (int ahead = 0; ahead != expectedSpan; ahead += RingLayout.SLOT_BYTES) {
            watched = otherWords.get((int) (bulk + ((bulkPosition + ahead) & bulkMask)) >> 3);
        }
        return (int) (firstWord >>> 32) == (int) (position + 1);
    }

    /** Touches the memory no more, even in the poll that is under way. */
    void stop() {
        stopped = true;
    }

    @DontInline
    private void report() {
        if (!stopped) {
            bulkReported = bulkPosition;
            expectedSpan = 0;
            // Pair with acquire in RingWriter.findRoom: what lies before these positions may be overwritten.
            // The slots go first, so that a packet that still counts as unread still has its payload.
            RingLayout.release(ownWords, RingLayout.SLOTS_READ, position);
            RingLayout.release(ownWords, RingLayout.BULK_READ, bulkPosition);
            onRoom.run();
        }
    }
}
