package org.batonmpi.core.match;

import java.util.SplittableRandom;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.spi.device.Device;

/** Random envelopes and sources, from a range that depends on the seed, and MPI's rule for matching them. */
final class Selectors {
    private final SplittableRandom random;
    private final int variety;

    Selectors(int seed) {
        random = new SplittableRandom(seed);
        variety = 1 << seed % 6;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    long envelope(boolean wildcards) {
        return Envelope.of(random.nextInt(2), value(wildcards));
    }

    int value(boolean wildcards) {
        return wildcards && random.nextInt(5) == 0 ? Device.ANY : random.nextInt(variety);
    }

    static boolean match(long wanted, int wantedSource, long envelope, int source) {
        int tag = Envelope.tag(wanted);
        return Envelope.context(wanted) == Envelope.context(envelope)
                && (tag == Device.ANY || tag == Envelope.tag(envelope))
                && (wantedSource == Device.ANY || wantedSource == source);
    }
}
