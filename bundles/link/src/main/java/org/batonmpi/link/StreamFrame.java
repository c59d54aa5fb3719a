package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * What a TCP link's stream is made of. Numbers are little-endian.
 *
 * <pre>
 *  0  length (4)
 *  4  kind (4)
 *  8  PACKET: header      CHUNK: transfer id
 * 16  PACKET: envelope
 * 24  PACKET: the payload, padded to a multiple of 8 bytes      CHUNK: the transfer's next bytes
 * </pre>
 */
final class StreamFrame {
    static final VarHandle INT =
            ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN).varHandle();
    static final VarHandle LONG =
            ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN).varHandle();

    static final int PACKET = 1;
    static final int CHUNK = 2;

    static final long KIND = 4;
    static final long FIRST = 8;
    static final long SECOND = 16;
    static final int HEAD_BYTES = 24;

    static final int MAX_PAYLOAD = 64 << 10;
    /** The size of a link's buffer in each direction. */
    static final int BUFFER_BYTES = 260 << 10;

    private StreamFrame() {}

    static void putHead(MemorySegment target, long at, int kind, int length, long first, long second) {
        INT.set(target, at, length);
        INT.set(target, at + KIND, kind);
        LONG.set(target, at + FIRST, first);
        LONG.set(target, at + SECOND, second);
    }

    static int packetBytes(int length) {
        return HEAD_BYTES + ((length + 7) & -8);
    }
}
