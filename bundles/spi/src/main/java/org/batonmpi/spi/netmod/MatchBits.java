package org.batonmpi.spi.netmod;

import org.batonmpi.spi.device.Device;

/**
 * What a netmod with {@link Offload} may read in a packet's two words, and a way to match on it in 62 bits.
 *
 * <pre>
 *              63       50 49         32 31          8 7     0
 * header      | signature | total bytes | source rank | type  |
 * envelope    |         context         |         tag         |
 *
 *              61     46 45    32 31              0
 * match bits  | context | source |      tag        |
 * </pre>
 */
public final class MatchBits {
    /** The type of a standard message, whose payload is its first bytes. */
    public static final int EAGER = 1;

    /** The same for a synchronous message. */
    public static final int SYNC = 2;

    /** The type of a message that is only announced. Its payload is the core's. */
    public static final int RTS = 4;

    /** The number of match bits. */
    public static final int WIDTH = 62;

    private static final long LENGTH_MASK = (1 << (Integer.SIZE - Device.SIGNATURE_BITS)) - 1;
    private static final int SOURCE_SHIFT = 32;
    private static final int CONTEXT_SHIFT = 46;
    private static final long TAG_MASK = (1L << SOURCE_SHIFT) - 1;
    private static final long SOURCE_MASK = (1L << CONTEXT_SHIFT) - 1 - TAG_MASK;

    private MatchBits() {}

    /** Tells whether a packet is the first or the only one of a message. */
    public static boolean beginsMessage(long header) {
        int type = (int) header & 0xFF;
        return type == EAGER || type == SYNC || type == RTS;
    }

    /** Tells whether a packet's payload is all of a message. */
    public static boolean isWhole(long header, int length) {
        int type = (int) header & 0xFF;
        return (type == EAGER || type == SYNC) && (header >>> 32 & LENGTH_MASK) == length;
    }

    /** Tells whether a packet is a whole message that has match bits. */
    public static boolean canLand(long header, long envelope, int length) {
        return isWhole(header, length) && fit((int) (envelope >>> 32), (int) header >>> 8);
    }

    /** Tells whether a context and a source, which may be any, have match bits. Every tag has. */
    public static boolean fit(int context, int source) {
        return context >>> (WIDTH - CONTEXT_SHIFT) == 0
                && (source == Device.ANY || source >>> (CONTEXT_SHIFT - SOURCE_SHIFT) == 0);
    }

    /** Returns the match bits of a packet that {@link #canLand}. */
    public static long ofMessage(long header, long envelope) {
        return ofReceive((int) (envelope >>> 32), (int) header >>> 8, (int) envelope);
    }

    /** Returns the match bits of a receive whose context and source {@link #fit}. */
    public static long ofReceive(int context, int source, int tag) {
        return (long) context << CONTEXT_SHIFT | ((long) source << SOURCE_SHIFT & SOURCE_MASK) | (tag & TAG_MASK);
    }

    /** Returns the bits that a receive does not compare. */
    public static long ignoredBy(int source, int tag) {
        return (source == Device.ANY ? SOURCE_MASK : 0) | (tag == Device.ANY ? TAG_MASK : 0);
    }

    /** Returns the envelope word of a message with these match bits. */
    public static long envelope(long bits) {
        return bits >>> CONTEXT_SHIFT << 32 | (bits & TAG_MASK);
    }
}
