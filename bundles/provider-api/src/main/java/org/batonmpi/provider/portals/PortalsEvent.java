package org.batonmpi.provider.portals;

/**
 * What happened: {@code ptl_event_t}. A provider fills one in again and again, so it holds no references. Initiator
 * events define only the kind, the failure, the user pointer and {@link #manipulatedLength}.
 */
public final class PortalsEvent {
    private static final EventKind[] KINDS = EventKind.values();
    private static final FailureType[] FAILURES = FailureType.values();

    /** That of the entry or the operation. */
    public long userPointer;

    /** The {@link TargetProcess#id} of the process that sent the message. */
    public long initiator;

    /** The message's match bits. */
    public long matchBits;

    /** The put's header data. */
    public long headerData;

    /** The offset that the initiator asked for. */
    public long remoteOffset;

    /** Where the bytes are, in the {@link MatchEntry#data} of the entry that the message hit. */
    public long start;

    /** The bytes that the initiator asked to move: {@code rlength}. */
    public long requestedLength;

    /** The bytes that moved: {@code mlength}. */
    public long manipulatedLength;

    private int kind;
    private int failure;

    /** Sets what every event has. */
    public void set(EventKind kind, FailureType failure, long userPointer) {
        this.kind = kind.ordinal();
        this.failure = failure.ordinal();
        this.userPointer = userPointer;
    }

    /** Returns its type. */
    public EventKind kind() {
        return KINDS[kind];
    }

    /** Returns how the operation ended. */
    public FailureType failure() {
        return FAILURES[failure];
    }

    /** Tells whether it is a success of that kind. */
    public boolean is(EventKind expected) {
        return kind == expected.ordinal() && failure == FailureType.OK.ordinal();
    }

    @Override
    public String toString() {
        return kind() + " with " + failure();
    }
}
