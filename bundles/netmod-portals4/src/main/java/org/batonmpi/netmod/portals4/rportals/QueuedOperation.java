package org.batonmpi.netmod.portals4.rportals;

import org.batonmpi.provider.portals.OperationArguments;
import org.batonmpi.spi.Data;

/**
 * A put or a get in a {@link SendQueue}. It belongs to the send queue, which uses it again once it has been reported.
 */
public final class QueuedOperation extends OperationArguments {
    enum IssueState {
        QUEUED,
        ISSUED,
        NACKED,
        DONE
    }

    private static final IssueState[] STATES = IssueState.values();

    /** Whether it is a get. */
    public boolean isGet;

    /** Whether the target may take fewer bytes than it has. */
    public boolean mayTruncate;

    /** For its submitter. */
    public long context;

    /** The events that it still waits for, each of which holds one origin credit. */
    int eventsDue;

    /** Whether the target refused the latest attempt. */
    boolean rejected;

    // A number, since storing a reference costs a collector's barrier.
    private int state;

    IssueState state() {
        return STATES[state];
    }

    void enter(IssueState next) {
        state = next.ordinal();
    }

    /** Points it at memory. */
    public void address(Data memory, long offset, long bytes) {
        if (data != memory) {
            data = memory;
        }
        localOffset = offset;
        length = bytes;
    }
}
