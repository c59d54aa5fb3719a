package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Retention;

/** Writes packets into this side's half of the shared memory. One thread at a time; no fence and no atomic update. */
final class RingWriter implements Retention {
    private static final int CLAIM_SLOTS = 16;
    private static final int MAX_CLAIMED_BYTES = 4 << 10;

    private final MemorySegment own;
    private final ByteBuffer ownBytes;
    private final LongBuffer ownWords;
    private final LongBuffer otherWords;
    private final BulkCopier copier;
    private final int slotMask;
    private final int bulkBytes;
    private final long bulk;
    private long position;
    private long bulkPosition;
    private long claimed;
    // How far the reader allowed when it was last asked. Asking moves a cache line, so it is done only at the limit.
    private long limit;
    private long bulkLimit;

    RingWriter(RingLayout layout, MemorySegment own, MemorySegment other, BulkCopier copier) {
        this.own = own;
        this.copier = copier;
        ownBytes = own.asByteBuffer().order(ByteOrder.nativeOrder());
        ownWords = RingLayout.words(own);
        otherWords = RingLayout.words(other);
        slotMask = layout.slots() - 1;
        bulkBytes = layout.bulkBytes();
        bulk = layout.bulk();
        limit = layout.slots();
        bulkLimit = bulkBytes;
    }

    boolean tryWrite(long header, long envelope, Data data, long offset, int length) {
        long at = position;
        if (at == limit && (!findRoom() || at == limit)) {
            return false;
        }
        LongBuffer ring = ownWords;
        int slot = RingLayout.slotAt(at, slotMask);
        if (length > Link.INLINE_BYTES) {
            if (!tryWriteBulk(slot, data, offset, length)) {
                return false;
            }
        } else if (length != 0 && !data.tryCopyTo(offset, ownBytes, (slot + RingLayout.PAYLOAD) * Long.BYTES, length)) {
            data.copyTo(offset, own, (long) (slot + RingLayout.PAYLOAD) * Long.BYTES, length);
        }
        ring.put(slot + RingLayout.HEADER, header);
        ring.put(slot + RingLayout.ENVELOPE, envelope);
        position = at + 1;
        // Pairs with acquire in RingReader.poll: a visible sequence implies a complete packet.
        RingLayout.release(ring, slot, (at + 1) << 32 | length);
        if (at >= claimed) {
            claimAhead();
        }
        return true;
    }

    /**
     * Takes the next free slots' cache lines from the reader all at once. Taken one by one, each would hold up the next
     * send, whose lock waits for this one's stores.
     */
    @DontInline
    private void claimAhead() {
        claimed = Math.min(position + CLAIM_SLOTS, limit);
        for (long ahead = position + 1; ahead < claimed; ahead++) {
            claim(RingLayout.slotAt(ahead, slotMask));
        }
    }

    /** Takes the cache lines that the next packet needs if it is as long as the last, which had this length. */
    @DontInline
    void claimNext(int length) {
        if (position < limit) {
            claim(RingLayout.slotAt(position, slotMask));
        }
        if (length > RingLayout.MAX_WATCHED_BYTES && length <= MAX_CLAIMED_BYTES) {
            long end = Math.min(bulkPosition + length, bulkLimit);
            for (long at = bulkPosition; at < end; at += RingLayout.SLOT_BYTES) {
                claim((int) (bulk + (at & (bulkBytes - 1))) / Long.BYTES);
            }
        }
    }

    /** Takes the cache line that begins at this word, and holds nothing unread. */
    @DontInline
    private void claim(int line) {
        ownWords.put(line + RingLayout.HEADER, 0);
    }

    @DontInline
    private boolean tryWriteBulk(int slot, Data data, long offset, int length) {
        long start = RingLayout.startOf(bulkPosition, length, bulkBytes - 1);
        long end = start + RingLayout.span(length);
        if (end > bulkLimit && (!findRoom() || end > bulkLimit)) {
            return false;
        }
        long at = bulk + (start & (bulkBytes - 1));
        if (data.segment() != null || !data.tryCopyTo(offset, ownBytes, (int) at, length)) {
            copier.copy(data, offset, own, at, length);
        }
        ownWords.put(slot + RingLayout.PAYLOAD, start);
        bulkPosition = end;
        return true;
    }

    /** Asks how far the reader has come, and tells whether that is news. */
    @DontInline
    boolean findRoom() {
        long before = limit + bulkLimit;
        limit = RingLayout.acquire(otherWords, RingLayout.SLOTS_READ) + slotMask + 1;
        bulkLimit = RingLayout.acquire(otherWords, RingLayout.BULK_READ) + bulkBytes;
        return limit + bulkLimit != before;
    }

    @Override
    public void recover(PacketSink sink) {
        findRoom();
        for (long at = limit - slotMask - 1; at < position; at++) {
            int slot = RingLayout.slotAt(at, slotMask);
            int length = (int) ownWords.get(slot);
            long payload = (long) (slot + RingLayout.PAYLOAD) * Long.BYTES;
            if (length > Link.INLINE_BYTES) {
                payload = bulk + (ownWords.get(slot + RingLayout.PAYLOAD) & (bulkBytes - 1));
            }
            long header = ownWords.get(slot + RingLayout.HEADER);
            sink.onPacket(header, ownWords.get(slot + RingLayout.ENVELOPE), own, payload, length);
        }
    }
}
