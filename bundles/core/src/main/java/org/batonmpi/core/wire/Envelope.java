package org.batonmpi.core.wire;

import org.batonmpi.spi.device.Device;

/** A context (high half) and a tag (low half) in one word. With a source rank, it is what matching compares. */
public final class Envelope {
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

    /** Returns the same context with any tag. */
    public static long withAnyTag(long envelope) {
        return envelope | TAG_MASK;
    }
}
