package org.batonmpi.core.stream;

import java.nio.ByteBuffer;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Store;

/**
 * A growing queue of packets. A record is the header, the envelope, the payload's length and the payload, in words. A
 * record is named by its offset from the oldest, which changes only when one is removed.
 */
public final class PacketLog {
    private static final int ENVELOPE = 8;
    private static final int LENGTH = 16;
    private static final int PAYLOAD = 24;
    private static final int SMALLEST_BYTES = 256;

    /** A log of up to this size is never refused, and is kept while it is idle. */
    private static final int KEPT_BYTES = 4 << 10;

    private static final int IDLE_CHECKS = 100;
    private static final Store NONE = new Store(0);

    private final ReplayBudget budget;
    private Store store = NONE;
    private int head;
    private int tail;
    private int idleChecks;

    public PacketLog(ReplayBudget budget) {
        this.budget = budget;
    }

    public boolean isEmpty() {
        return head == tail;
    }

    /** Returns the offset just past the newest record. */
    public int end() {
        return tail - head;
    }

    /** Makes room for a payload that is cut into pieces of at most this size, if the budget allows. */
    boolean tryReserve(int length, int pieceBytes) {
        int size = length <= pieceBytes ? sizeOf(length) : (length / pieceBytes) * PAYLOAD + sizeOf(length);
        return tail + size <= capacity() || makeRoom(size, false);
    }

    /** Appends a packet, whatever the budget says. If the data throws, nothing has changed. */
    @DontInline
    public void add(long header, long envelope, Data payload, long offset, int length) {
        int size = sizeOf(length);
        if (tail + size > capacity()) {
            makeRoom(size, true);
        }
        ByteBuffer words = store.words();
        store.put(tail + PAYLOAD, payload, offset, length);
        if (length > Store.SMALL_BYTES) {
            idleChecks = 0;
        }
        words.putLong(tail, header);
        words.putLong(tail + ENVELOPE, envelope);
        words.putInt(tail + LENGTH, length);
        tail += size;
    }

    public long header(int record) {
        return store.words().getLong(head + record);
    }

    public long envelope(int record) {
        return store.words().getLong(head + record + ENVELOPE);
    }

    public int length(int record) {
        return store.words().getInt(head + record + LENGTH);
    }

    /** Returns where a record's payload is in {@link #data}, until the log next makes room. */
    public long payload(int record) {
        return (long) head + record + PAYLOAD;
    }

    int size(int record) {
        return sizeOf(length(record));
    }

    public Store data() {
        return store;
    }

    public void removeFirst() {
        head += size(0);
        if (head == tail) {
            clear();
        }
    }

    void clear() {
        head = 0;
        tail = 0;
    }

    /** Drops every record, and the memory. */
    public void release() {
        clear();
        budget.give(store);
        store = NONE;
    }

    /**
     * Gives back the memory of a burst, once many calls in a row have found it unused, or at once if the budget is short.
     *
     * @return whether it would give memory back if it were empty
     */
    boolean shrink() {
        if (capacity() <= KEPT_BYTES) {
            return false;
        }
        if (isEmpty() && (budget.isShort() || ++idleChecks >= IDLE_CHECKS)) {
            release();
        }
        return !isEmpty() && budget.isShort();
    }

    private int capacity() {
        return store.words().capacity();
    }

    /** Moves the records to the front, of a larger store if they would otherwise have to move again soon. */
    private boolean makeRoom(int size, boolean must) {
        int used = tail - head;
        int needed = used + size;
        int ample = Math.max(SMALLEST_BYTES, 3 * needed);
        Store target = store;
        if (2 * needed > capacity() && (ample <= KEPT_BYTES || budget.admits(ample - capacity()))) {
            target = budget.take(ample);
        } else if (needed > capacity() && !must) {
            return false;
        } else if (needed > capacity()) {
            target = budget.take(needed + used / 2);
        }
        target.words().put(0, store.words(), head, used);
        if (target != store) {
            budget.give(store);
        }
        head = 0;
        tail = used;
        store = target;
        idleChecks = 0;
        return true;
    }

    private static int sizeOf(int length) {
        return PAYLOAD + ((length + Long.BYTES - 1) & -Long.BYTES);
    }
}
