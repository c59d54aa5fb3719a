package org.batonmpi.provider.software.portals;

import java.util.Objects;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.software.match.Matchable;
import org.jspecify.annotations.Nullable;

/** A put or a get at its target: while its bytes move and, if it is unexpected, as a header until it is claimed. */
final class IncomingOperation extends Matchable<IncomingOperation> {
    boolean isGet;
    int portalIndex;
    long headerData;
    long remoteOffset;
    long requestedLength;

    /** The entry that it hit. Meaningless after a refusal. */
    @Nullable
    AppendedEntry entry;

    long start;
    long length;
    long moved;
    boolean landed;

    /** Whether a claim has taken its header before it landed, and with what. */
    boolean claimed;

    long claimPointer;
    int claimOptions;

    private int failure;

    AppendedEntry entry() {
        return Objects.requireNonNull(entry);
    }

    boolean isAccepted() {
        return failure == FailureType.OK.ordinal();
    }

    int failureCode() {
        return failure;
    }

    void setOutcome(FailureType outcome) {
        failure = outcome.ordinal();
    }

    void describeIn(PortalsEvent event) {
        event.initiator = source();
        event.matchBits = matchBits();
        event.headerData = headerData;
        event.remoteOffset = remoteOffset;
        event.start = start;
        event.requestedLength = requestedLength;
        event.manipulatedLength = length;
    }
}
