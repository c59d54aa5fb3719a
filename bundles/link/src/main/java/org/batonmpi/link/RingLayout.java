package org.batonmpi.link;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * Where things are in the memory that a pair shares. Each side has a half, which only it writes.
 *
 * <pre>
 * half:    0  token (8)       in the first half: proves that both sides map the same pages
 *        128  nap (8)         changes before this side sleeps; odd if it also waits for room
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
    static final long NAP = 128;
    static final long SLOTS_READ = 256;
    static final long BULK_READ = 264;
    static final long SLOTS = 2048;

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

    static long slotAt(long position, int slotMask) {
        return SLOTS + ((int) position & slotMask) * (long) SLOT_BYTES;
    }

    /** Returns the bulk bytes that a payload takes: whole cache lines. */
    static int span(int length) {
        return (length + SLOT_BYTES - 1) & -SLOT_BYTES;
    }
}
