package org.batonmpi.provider.software.portals;

import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.batonmpi.provider.portals.FailureType;

/**
 * What software interfaces send each other, each frame being one packet of a link.
 *
 * <pre>
 *        63              16 15        7 6      3 2    0
 * word   |     offset      |   acks    | portal | kind |
 *
 * kind        portal   offset         second word  payload
 * PUT         index    remote offset  match bits   header data, the bytes
 * PUT_START   index    remote offset  match bits   header data, length
 * PUT_DATA                                         the next bytes of that put
 * GET         index    remote offset  match bits   length
 * REPLY_DATA                                       the next bytes of the oldest get
 * REPLY_END   failure                              its last bytes
 * PUT_RESULT  failure  acks before    length moved
 * ACKS
 * </pre>
 *
 * <p>Puts are answered in order. {@code acks} counts those that succeeded in full, and rides on whatever frame goes
 * next; each of the others gets a {@code PUT_RESULT}.
 */
final class PortalsFrame {
    static final int PUT = 0;
    static final int PUT_START = 1;
    static final int PUT_DATA = 2;
    static final int GET = 3;
    static final int REPLY_DATA = 4;
    static final int REPLY_END = 5;
    static final int PUT_RESULT = 6;
    static final int ACKS = 7;

    static final int PORTALS = 16;
    static final int MAX_ACKS = 511;
    static final long MAX_OFFSET = (1L << 48) - 1;
    static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private static final FailureType[] FAILURES = FailureType.values();

    private PortalsFrame() {}

    static long word(int kind, int portal, long offset) {
        return offset << 16 | (long) portal << 3 | kind;
    }

    static long withAcks(long word, int acks) {
        return word | (long) acks << 7;
    }

    static int kind(long word) {
        return (int) word & 7;
    }

    static int portal(long word) {
        return (int) word >>> 3 & (PORTALS - 1);
    }

    static FailureType failure(long word) {
        return FAILURES[portal(word)];
    }

    static int acks(long word) {
        return (int) word >>> 7 & MAX_ACKS;
    }

    static long offset(long word) {
        return word >>> 16;
    }
}
