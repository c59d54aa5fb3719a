package org.batonmpi.core.match;

import org.batonmpi.spi.device.Device;

/** A context (high half) and a tag (low half) in one word. With a source rank, it is what matching compares. */
public final class Envelope {
    static final int ANY_TAG_BIT = 1;
    static final int ANY_SOURCE_BIT = 2;
    static final int KINDS = 4;
    private static final long TAG_MASK = 0xFFFF_FFFFL;

    private Envelope() {}

    /** Packs a context and a tag, which may be {@link Device#ANY}. */
    public static long of(int context, int tag) {
        return (long) context << 32 | (tag & TAG_MASK);
    }

    /** Returns the context. */
    public static int context(long envelope) {
        return (int) (envelope >>> 32);
    }

    /** Returns the tag. */
    public static int tag(long envelope) {
        return (int) envelope;
    }

    static boolean matches(long wanted, int wantedSource, long envelope, int source) {
        return (wanted == envelope || wanted == (envelope | TAG_MASK))
                && (wantedSource == source || wantedSource == Device.ANY);
    }

    /** Returns which wildcards a receive has. */
    static int kind(long envelope, int source) {
        return (tag(envelope) == Device.ANY ? ANY_TAG_BIT : 0) | (source == Device.ANY ? ANY_SOURCE_BIT : 0);
    }

    /** Returns the envelope of the receive of this kind that would match. */
    static long widen(long envelope, int kind) {
        return (kind & ANY_TAG_BIT) != 0 ? envelope | TAG_MASK : envelope;
    }

    /** Returns the source of the receive of this kind that would match. */
    static int widenSource(int source, int kind) {
        return (kind & ANY_SOURCE_BIT) != 0 ? Device.ANY : source;
    }
}
