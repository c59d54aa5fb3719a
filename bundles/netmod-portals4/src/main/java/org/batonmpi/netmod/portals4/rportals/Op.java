package org.batonmpi.netmod.portals4.rportals;

import org.batonmpi.provider.portals.Command;
import org.batonmpi.spi.Data;

/** A put or a get in a {@link Lane}. It belongs to the lane, which uses it again once it has been reported. */
public final class Op extends Command {
    enum State {
        QUEUED,
        ISSUED,
        NACKED,
        DONE
    }

    private static final State[] STATES = State.values();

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

    State state() {
        return STATES[state];
    }

    void enter(State next) {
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
