package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;

/**
 * A growing queue of packets. A record is the header, the envelope, the payload's length and the payload, in words. A
 * record is named by its offset from the oldest, which changes only when one is removed.
 */
final class PacketLog {
    private static final int PREFIX_WORDS = 3;
    private static final int KEPT_WORDS = 1 << 10;
    private static final long[] NONE = {};

    private long[] words = NONE;
    private MemorySegment segment = MemorySegment.ofArray(NONE);
    private Data data = Data.EMPTY;
    private int head;
    private int tail;

    boolean isEmpty() {
        return head == tail;
    }

    /** Returns the offset just past the newest record. */
    int end() {
        return tail - head;
    }

    /** Appends a packet; if the data throws, nothing has changed. */
    void add(long header, long envelope, Data payload, long offset, int length) {
        int size = words(length);
        if (tail + size > words.length) {
            makeRoom(size);
        }
        if (length != 0) {
            payload.copyTo(offset, segment, (long) (tail + PREFIX_WORDS) * Long.BYTES, length);
        }
        words[tail] = header;
        words[tail + 1] = envelope;
        words[tail + 2] = length;
        tail += size;
    }

    long header(int record) {
        return words[head + record];
    }

    long envelope(int record) {
        return words[head + record + 1];
    }

    int length(int record) {
        return (int) words[head + record + 2];
    }

    /** Returns where a record's payload is in {@link #data} and {@link #segment}, until the next {@link #add}. */
    long payload(int record) {
        return (long) (head + record + PREFIX_WORDS) * Long.BYTES;
    }

    int size(int record) {
        return words(length(record));
    }

    Data data() {
        return data;
    }

    MemorySegment segment() {
        return segment;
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

    /** Gives back the memory of a burst. */
    void shrink() {
        if (isEmpty() && words.length > KEPT_WORDS) {
            use(NONE);
        }
    }

    private void makeRoom(int size) {
        int used = tail - head;
        long[] target = (used + size) * 2 > words.length ? new long[(used + size) * 3] : words;
        System.arraycopy(words, head, target, 0, used);
        head = 0;
        tail = used;
        if (target != words) {
            use(target);
        }
    }

    private void use(long[] target) {
        words = target;
        segment = MemorySegment.ofArray(target);
        data = Data.of(segment);
    }

    private static int words(int length) {
        return PREFIX_WORDS + (length + Long.BYTES - 1) / Long.BYTES;
    }
}
