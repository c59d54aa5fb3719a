package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Store;

/**
 * A growing queue of packets. A record is the header, the envelope, the payload's length and the payload, in words. A
 * record is named by its offset from the oldest, which changes only when one is removed.
 */
final class PacketLog {
    private static final int ENVELOPE = 8;
    private static final int LENGTH = 16;
    private static final int PAYLOAD = 24;
    private static final int SMALLEST_BYTES = 256;
    private static final int KEPT_BYTES = 8 << 10;
    private static final int IDLE_CHECKS = 100;
    private static final Store NONE = new Store(0);

    private Store store = NONE;
    private int head;
    private int tail;
    private int idleChecks;

    boolean isEmpty() {
        return head == tail;
    }

    /** Returns the offset just past the newest record. */
    int end() {
        return tail - head;
    }

    /** Appends a packet; if the data throws, nothing has changed. */
    void add(long header, long envelope, Data payload, long offset, int length) {
        int size = sizeOf(length);
        if (tail + size > store.words().capacity()) {
            makeRoom(size);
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

    long header(int record) {
        return store.words().getLong(head + record);
    }

    long envelope(int record) {
        return store.words().getLong(head + record + ENVELOPE);
    }

    int length(int record) {
        return store.words().getInt(head + record + LENGTH);
    }

    /** Returns where a record's payload is in {@link #data} and {@link #segment}, until the next {@link #add}. */
    long payload(int record) {
        return (long) head + record + PAYLOAD;
    }

    int size(int record) {
        return sizeOf(length(record));
    }

    Data data() {
        return store;
    }

    MemorySegment segment() {
        return store.memory();
    }

    void removeFirst() {
        head += size(0);
        if (head == tail) {
            clear();
        }
    }

    void clear() {
        head = 0;
        tail = 0;
    }

    /** Gives back the memory of a burst, once many calls in a row have found it unused. */
    void shrink() {
        if (isEmpty() && store.words().capacity() > KEPT_BYTES && ++idleChecks >= IDLE_CHECKS) {
            store = NONE;
        }
    }

    private void makeRoom(int size) {
        int used = tail - head;
        int needed = (used + size) * 2;
        Store target =
                needed > store.words().capacity() ? new Store(Math.max(SMALLEST_BYTES, needed + needed / 2)) : store;
        target.words().put(0, store.words(), head, used);
        head = 0;
        tail = used;
        store = target;
        idleChecks = 0;
    }

    private static int sizeOf(int length) {
        return PAYLOAD + ((length + Long.BYTES - 1) & -Long.BYTES);
    }
}
