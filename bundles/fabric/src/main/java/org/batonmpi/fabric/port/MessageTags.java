package org.batonmpi.fabric.port;

import java.lang.foreign.MemorySegment;
import java.util.Collection;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.netmod.MatchBits;

/**
 * The tag of a message that may land in a lent receive. A payload's tag never has the top bit.
 *
 * <pre>
 *  59  58     45 44     33 32    20 19    0
 * | 1 | channel | context | source |  tag  |
 * </pre>
 *
 * A number that is too large for its field becomes all ones, which only a wildcard accepts.
 */
final class MessageTags {
    static final long MESSAGE = 1L << 59;

    /** The channels numbered below this can lend. */
    static final int CHANNELS = 1 << 14;

    private static final int CHANNEL_SHIFT = 45;
    private static final int CONTEXT_SHIFT = 33;
    private static final int SOURCE_SHIFT = 20;
    private static final long OTHER_CONTEXT = (1 << (CHANNEL_SHIFT - CONTEXT_SHIFT)) - 1;
    private static final long OTHER_SOURCE = (1 << (CONTEXT_SHIFT - SOURCE_SHIFT)) - 1;
    private static final long OTHER_TAG = (1 << SOURCE_SHIFT) - 1;

    private MessageTags() {}

    /** Tells whether a receive can be told apart from every other. */
    static boolean fit(int context, int source, int tag) {
        return field(context, OTHER_CONTEXT) != OTHER_CONTEXT && source < OTHER_SOURCE && tag < OTHER_TAG;
    }

    static long ofMessage(int channel, long header, long envelope) {
        return of(channel, (int) (envelope >>> 32), (int) header >>> 8, (int) envelope);
    }

    static long of(int channel, int context, int source, int tag) {
        return MESSAGE
                | (long) channel << CHANNEL_SHIFT
                | field(context, OTHER_CONTEXT) << CONTEXT_SHIFT
                | field(source, OTHER_SOURCE) << SOURCE_SHIFT
                | field(tag, OTHER_TAG);
    }

    static long ignoredBy(int source, int tag) {
        return (source == Device.ANY ? OTHER_SOURCE << SOURCE_SHIFT : 0) | (tag == Device.ANY ? OTHER_TAG : 0);
    }

    /** Tells whether a receive would accept one of a channel's messages. */
    static boolean acceptAny(long tag, long ignoreBits, int channel, Collection<MemorySegment> messages) {
        if (messages.isEmpty()) {
            return false;
        }
        for (MemorySegment message : messages) {
            long header = message.get(MessageLayout.LONG, MessageLayout.HEADER);
            long bits = ofMessage(channel, header, message.get(MessageLayout.LONG, MessageLayout.ENVELOPE));
            if (MessageLayout.kind(message, 0) == MessageLayout.DATA
                    && MatchBits.beginsMessage(header)
                    && ((bits ^ tag) & ~ignoreBits) == 0) {
                return true;
            }
        }
        return false;
    }

    private static long field(int value, long other) {
        return Math.min(Integer.toUnsignedLong(value), other);
    }
}
