package org.batonmpi.core.match;

import org.batonmpi.core.wire.Envelope;
import org.batonmpi.spi.device.Device;

/** Which wildcards a receive has, as a number below {@link #KINDS}, and the key under which it would find a message. */
final class Wildcards {
    static final int KINDS = 4;

    private static final int ANY_TAG = 1;
    private static final int ANY_SOURCE = 2;

    private Wildcards() {}

    static boolean accept(long wanted, int wantedSource, long envelope, int source) {
        return (wanted == envelope || wanted == Envelope.withAnyTag(envelope))
                && (wantedSource == source || wantedSource == Device.ANY);
    }

    static int kind(long envelope, int source) {
        return (Envelope.tag(envelope) == Device.ANY ? ANY_TAG : 0) | (source == Device.ANY ? ANY_SOURCE : 0);
    }

    /** Returns the envelope of the receive of this kind that would match. */
    static long widen(long envelope, int kind) {
        return (kind & ANY_TAG) != 0 ? Envelope.withAnyTag(envelope) : envelope;
    }

    /** Returns the source of the receive of this kind that would match. */
    static int widenSource(int source, int kind) {
        return (kind & ANY_SOURCE) != 0 ? Device.ANY : source;
    }
}
