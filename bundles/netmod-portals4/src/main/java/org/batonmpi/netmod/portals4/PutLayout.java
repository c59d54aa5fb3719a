package org.batonmpi.netmod.portals4;

import org.batonmpi.netmod.portals4.rportals.RPortals;
import org.batonmpi.spi.netmod.MatchBits;

/**
 * How packets and notices are laid out in a put.
 *
 * <pre>
 * A packet, on the data portal
 *                 63    62 61                32 31                 0
 * match bits     |protocol| context, low bits  |        tag         |   the core's envelope, less two bits
 * header data    |               the core's header word             |   type, source rank and length
 *                          41                14 13        2 1      0
 * remote offset           |     connection     | sequence  | spill  |   the envelope's top two bits
 *
 * A whole message that may land in a lent receive has another protocol, and the 62 bits of {@link MatchBits}
 *
 * A notice, on the control portal; and a payload's entry on the get portal, whose kind is EXPOSED
 *                 63    60 59                32 31                 0
 * match bits     |  kind  |     connection     |        key         |
 * header data    |                   transfer id                    |
 * </pre>
 *
 * <p>Overflow buffers manage their own offsets, which leaves the remote offset free to carry what the 128 bits of the
 * core's two words have no room for. The connection is the number that the receiver gave it.
 */
final class PutLayout {
    static final int VERSION = 1;

    /** The reliable portals, in the order in which they are polled. */
    static final int DATA = 0;

    static final int GET = 1;
    static final int CONTROL = 2;
    static final int RELIABLE_PORTALS = 3;

    /** A notice that the sender's core takes packets now. */
    static final int STARTED = 1;

    /** A notice that a transfer's payload can be fetched with the notice's match bits. */
    static final int EXPOSED = 2;

    private static final int PROTOCOL_BITS = 2;
    private static final int PROTOCOL_SHIFT = Long.SIZE - PROTOCOL_BITS;
    private static final int SEQUENCE_BITS = 12;
    private static final int CONNECTION_SHIFT = PROTOCOL_BITS + SEQUENCE_BITS;
    private static final int KIND_SHIFT = Integer.SIZE + RPortals.NUMBER_BITS;

    /** The protocol of a packet whose payload is all in its put. */
    private static final long PACKET = 1L << PROTOCOL_SHIFT;

    /** The protocol of a packet that an entry of the priority list may take. */
    private static final long MESSAGE = 2L << PROTOCOL_SHIFT;

    static final int SEQUENCE_MASK = (1 << SEQUENCE_BITS) - 1;

    /** The most packets that a connection has outstanding: few enough for sequence numbers to tell them apart. */
    static final int WINDOW = (SEQUENCE_MASK + 1) / 16;

    private PutLayout() {}

    static long packetBits(long envelope) {
        return PACKET | (envelope & (PACKET - 1));
    }

    static long messageBits(long bits) {
        return MESSAGE | bits;
    }

    static long packetOffset(int connection, int sequence, long envelope) {
        return (long) connection << CONNECTION_SHIFT
                | (long) (sequence & SEQUENCE_MASK) << PROTOCOL_BITS
                | envelope >>> PROTOCOL_SHIFT;
    }

    static boolean isPacket(long matchBits) {
        return (matchBits & -PACKET) == PACKET || (matchBits & -PACKET) == MESSAGE;
    }

    static long envelope(long matchBits, long remoteOffset) {
        long bits = matchBits & (PACKET - 1);
        return (matchBits & MESSAGE) != 0 ? MatchBits.envelope(bits) : remoteOffset << PROTOCOL_SHIFT | bits;
    }

    static int sequence(long remoteOffset) {
        return (int) (remoteOffset >>> PROTOCOL_BITS) & SEQUENCE_MASK;
    }

    static int packetConnection(long remoteOffset) {
        return (int) (remoteOffset >>> CONNECTION_SHIFT);
    }

    static long noticeBits(int kind, int connection, int key) {
        return (long) kind << KIND_SHIFT | (long) connection << Integer.SIZE | Integer.toUnsignedLong(key);
    }

    static int kind(long noticeBits) {
        return (int) (noticeBits >>> KIND_SHIFT);
    }

    static int noticeConnection(long noticeBits) {
        return (int) (noticeBits >>> Integer.SIZE) & ((1 << RPortals.NUMBER_BITS) - 1);
    }

    static int key(long noticeBits) {
        return (int) noticeBits;
    }
}
