package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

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
 *         24  the payload, if it has up to 40 bytes; else its position among the bulk bytes (8)
 * </pre>
 *
 * @param slots the number of slots, a power of two
 * @param bulkBytes the size of the ring for larger payloads, a power of two
 */
record RingLayout(int slots, int bulkBytes) {
    static final RingLayout FULL = new RingLayout(1024, 256 << 10);
    static final RingLayout SMALL = new RingLayout(256, 64 << 10);

    static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();

    static final long TOKEN = 0;
    static final int SLEEP_WORD = 128;
    static final int SLOTS_READ = 256;
    static final int BULK_READ = 264;
    static final int SLOTS = 2048;

    static final int SLOT_BYTES = 64;
    static final int HEADER = 8;
    static final int ENVELOPE = 16;
    static final int PAYLOAD = 24;

    long bulk() {
        return SLOTS + (long) slots * SLOT_BYTES;
    }

    long halfBytes() {
        return bulk() + bulkBytes;
    }

    int maxPayload() {
        return bulkBytes / 8;
    }

    static int slotAt(long position, int slotMask) {
        return SLOTS + ((int) position & slotMask) * SLOT_BYTES;
    }

    /**
     * Returns the view through which the words of a half are read and written, with fences for their order. A segment's
     * handles are many times slower until the optimising compiler has reached them, and delay it too.
     */
    static ByteBuffer words(MemorySegment half) {
        return half.asByteBuffer().order(ByteOrder.nativeOrder());
    }

    /** Reads a word that the other side publishes. */
    static long acquire(ByteBuffer words, int at) {
        long word = words.getLong(at);
        VarHandle.acquireFence();
        return word;
    }

    /** Publishes a word, after everything written before it. */
    static void release(ByteBuffer words, int at, long word) {
        VarHandle.releaseFence();
        words.putLong(at, word);
    }

    /** Returns the bulk bytes that a payload takes: whole cache lines. */
    static int span(int length) {
        return (length + SLOT_BYTES - 1) & -SLOT_BYTES;
    }
}
