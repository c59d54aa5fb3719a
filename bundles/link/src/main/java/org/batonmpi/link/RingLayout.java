package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * Where things are in the memory that a pair shares. Each side has a half, which only it writes.
 *
 * <pre>
 * half:    0  token (8)       in the first half: proves that both sides map the same pages
 *        128  sleep (8)       changes before this side sleeps; odd if it also waits for room
 *        256  slots read (8) | bulk bytes read (8)      how far this side has read the other half
 *       2048  slots
 *             bulk bytes
 *
 * slot:    0  sequence (high 32 bits) | length (low 32 bits)
 *          8  header
 *         16  envelope
 *         24  the payload, if it has up to 40 bytes; else its position among the bulk bytes (8), which
 *             the reader works out for itself
 * </pre>
 *
 * @param slots the number of slots, a power of two
 * @param bulkBytes the size of the ring for larger payloads, a power of two
 */
record RingLayout(int slots, int bulkBytes) {
    static final RingLayout FULL = new RingLayout(1024, 256 << 10);
    static final RingLayout SMALL = new RingLayout(256, 64 << 10);

    static final long TOKEN = 0;
    static final int SLOT_BYTES = 64;

    /** The longest payload whose cache lines the reader watches while it waits. With more, it would hinder the writer. */
    static final int MAX_WATCHED_BYTES = 512;

    // Indices of words, in a half and in a slot.
    static final int SLEEP_WORD = 16;
    static final int SLOTS_READ = 32;
    static final int BULK_READ = 33;
    static final int SLOTS = 256;
    static final int HEADER = 1;
    static final int ENVELOPE = 2;
    static final int PAYLOAD = 3;
    static final int SLOT_WORDS = SLOT_BYTES / Long.BYTES;

    long bulk() {
        return (SLOTS + (long) slots * SLOT_WORDS) * Long.BYTES;
    }

    long halfBytes() {
        return bulk() + bulkBytes;
    }

    int maxPayload() {
        return bulkBytes / 4;
    }

    /** Returns the index of a slot's first word. */
    static int slotAt(long position, int slotMask) {
        return SLOTS + ((int) position & slotMask) * SLOT_WORDS;
    }

    /**
     * Returns the view through which the words of a half are read and written, with fences for their order. A segment's
     * handles are many times slower until the optimising compiler has reached them, and delay it too.
     */
    static LongBuffer words(MemorySegment half) {
        return half.asByteBuffer().order(ByteOrder.nativeOrder()).asLongBuffer();
    }

    /** Reads a word that the other side publishes. */
    static long acquire(LongBuffer words, int at) {
        long word = words.get(at);
        VarHandle.acquireFence();
        return word;
    }

    /** Publishes a word, after everything written before it. */
    static void release(LongBuffer words, int at, long word) {
        VarHandle.releaseFence();
        words.put(at, word);
    }

    /** Returns the position of a payload that follows another: there, or where the ring begins again. */
    static long startOf(long position, int length, int bulkMask) {
        return (position & bulkMask) + length > bulkMask + 1L ? (position | bulkMask) + 1 : position;
    }

    /** Returns the bulk bytes that a payload takes: whole cache lines. */
    static int span(int length) {
        return (length + SLOT_BYTES - 1) & -SLOT_BYTES;
    }
}
