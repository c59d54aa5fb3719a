package org.batonmpi.core.wire;

import org.batonmpi.jit.DontInline;

/** Control packets that wait to be sent. They are kept on the heap, as words: header, envelope, count and payload. */
public final class ControlQueue {
    private static final int ENVELOPE = 1;
    private static final int COUNT = 2;
    private static final int PAYLOAD = 3;
    private static final int KEPT_WORDS = 16 << 10;
    private static final long[] NONE = {};

    private long[] words = NONE;
    private int head;
    private int tail;

    public boolean isEmpty() {
        return head == tail;
    }

    /** Tells whether it holds more than it keeps memory for. */
    public boolean isLong() {
        return tail - head > KEPT_WORDS / 2;
    }

    /** Tells whether the oldest packet is the only one. */
    public boolean isLast() {
        return head + PAYLOAD + words[head + COUNT] == tail;
    }

    /** Appends a packet with no payload. */
    public void add(long header, long envelope) {
        append(header, envelope, 0);
    }

    /** Appends a packet with a copy of its payload. */
    public void add(long header, long envelope, Words payload) {
        int count = payload.bytes() / Long.BYTES;
        append(header, envelope, count);
        payload.copyTo(words, tail - count);
    }

    @DontInline
    private void append(long header, long envelope, int count) {
        if (tail + PAYLOAD + count > words.length) {
            makeRoom(PAYLOAD + count);
        }
        words[tail] = header;
        words[tail + ENVELOPE] = envelope;
        words[tail + COUNT] = count;
        tail += PAYLOAD + count;
    }

    @DontInline
    private void makeRoom(int size) {
        int used = tail - head;
        long[] target = 2 * (used + size) > words.length ? new long[2 * (used + size)] : words;
        System.arraycopy(words, head, target, 0, used);
        words = target;
        head = 0;
        tail = used;
    }

    /** Returns the oldest packet's header. */
    public long header() {
        return words[head];
    }

    /** Returns the oldest packet's envelope. */
    public long envelope() {
        return words[head + ENVELOPE];
    }

    /** Copies the oldest packet's payload, and returns the target. */
    public Words payload(Words target) {
        return target.read(words, head + PAYLOAD, (int) words[head + COUNT]);
    }

    public void removeFirst() {
        head += PAYLOAD + (int) words[head + COUNT];
        if (head == tail) {
            clear();
        }
    }

    /** Drops every packet, and the memory of a burst. */
    public void clear() {
        head = 0;
        tail = 0;
        if (words.length > KEPT_WORDS) {
            words = NONE;
        }
    }
}
