package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Retention;

/** Writes packets into this side's half of the shared memory. One thread at a time; no fence and no atomic update. */
final class RingWriter implements Retention {
    private static final int CLAIM_SLOTS = 16;
    private static final int MAX_CLAIMED_BYTES = 4 << 10;

    private final MemorySegment own;
    private final ByteBuffer ownWords;
    private final ByteBuffer otherWords;
    private final int slotMask;
    private final int bulkBytes;
    private final long bulk;
    private long position;
    private long bulkPosition;
    private long claimed;
    // How far the reader allowed when it was last asked. Asking moves a cache line, so it is done only at the limit.
    private long limit;
    private long bulkLimit;

    RingWriter(RingLayout layout, MemorySegment own, MemorySegment other) {
        this.own = own;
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
        ByteBuffer ring = ownWords;
        int slot = RingLayout.slotAt(at, slotMask);
        if (length > Link.INLINE_BYTES) {
            if (!tryWriteBulk(slot, data, offset, length)) {
                return false;
            }
        } else if (length != 0 && !data.tryCopyTo(offset, ring, slot + RingLayout.PAYLOAD, length)) {
            data.copyTo(offset, own, slot + RingLayout.PAYLOAD, length);
        }
        ring.putLong(slot + RingLayout.HEADER, header);
        ring.putLong(slot + RingLayout.ENVELOPE, envelope);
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
    private void claimAhead() {
        claimed = Math.min(position + CLAIM_SLOTS, limit);
        for (long ahead = position + 1; ahead < claimed; ahead++) {
            claim(ahead);
        }
    }

    /** Takes the cache lines that the next packet needs if it is as long as the last, which had this length. */
    void claimNext(int length) {
        if (position < limit) {
            claim(position);
        }
        if (length > Link.INLINE_BYTES && length <= MAX_CLAIMED_BYTES) {
            long end = Math.min(bulkPosition + length, bulkLimit);
            for (long at = bulkPosition; at < end; at += RingLayout.SLOT_BYTES) {
                ownWords.putLong((int) (bulk + (at & (bulkBytes - 1))), 0);
            }
        }
    }

    private void claim(long free) {
        ownWords.putLong(RingLayout.slotAt(free, slotMask) + RingLayout.HEADER, 0);
    }

    private boolean tryWriteBulk(int slot, Data data, long offset, int length) {
        int span = RingLayout.span(length);
        long start = bulkPosition;
        long untilWrap = bulkBytes - (start & (bulkBytes - 1));
        if (span > untilWrap) {
            start += untilWrap;
        }
        long end = start + span;
        if (end > bulkLimit && (!findRoom() || end > bulkLimit)) {
            return false;
        }
        data.copyTo(offset, own, bulk + (start & (bulkBytes - 1)), length);
        ownWords.putLong(slot + RingLayout.PAYLOAD, start);
        bulkPosition = end;
        return true;
    }

    /** Asks how far the reader has come, and tells whether that is news. */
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
            int length = (int) ownWords.getLong(slot);
            long payload = (long) slot + RingLayout.PAYLOAD;
            if (length > Link.INLINE_BYTES) {
                payload = bulk + (ownWords.getLong(slot + RingLayout.PAYLOAD) & (bulkBytes - 1));
            }
            long header = ownWords.getLong(slot + RingLayout.HEADER);
            sink.onPacket(header, ownWords.getLong(slot + RingLayout.ENVELOPE), own, payload, length);
        }
    }
}
