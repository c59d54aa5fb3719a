package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.batonmpi.jit.DontInline;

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

    static final int PACKET = 1;
    static final int CHUNK = 2;

    static final int KIND = 4;
    static final int FIRST = 8;
    static final int SECOND = 16;
    static final int HEAD_BYTES = 24;

    static final int MAX_PAYLOAD = 64 << 10;
    /** The size of a link's buffer in each direction. */
    static final int BUFFER_BYTES = 260 << 10;

    private StreamFrame() {}

    /** Returns the view through which heads are read and written. It is far less code to compile than a segment's. */
    static ByteBuffer heads(MemorySegment memory) {
        return memory.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    @DontInline
    static void putHead(ByteBuffer heads, int at, int kind, int length, long first, long second) {
        heads.putLong(at, (long) kind << Integer.SIZE | length);
        heads.putLong(at + FIRST, first);
        heads.putLong(at + SECOND, second);
    }

    static int packetBytes(int length) {
        return HEAD_BYTES + ((length + 7) & -8);
    }
}
