package org.batonmpi.fabric.port;

import java.io.IOException;
import org.batonmpi.provider.fabric.Status;

/**
 * Takes the tagged messages that no lent receive accepts out of the library, with one receive that accepts them all.
 * A library matches its oldest receive first, so that one is taken back before another is lent.
 */
final class Strays {
    private static final int RETRACT_ROUNDS = 16;

    private final Station station;
    private final Work work = new Work();
    private boolean posted;

    Strays(Station station) {
        this.station = station;
        work.receives = true;
    }

    /** Makes progress until the library has no stray message left. */
    void collect() throws IOException {
        do {
            if (!posted) {
                long buffer = station.bufferOf(work).address();
                posted =
                        station.port.receiveTagged(work, buffer, work.buffer.byteSize(), Tags.MESSAGE, Tags.MESSAGE - 1)
                                == Port.Outcome.PENDING;
            }
            boolean waiting = posted;
            station.port.progress();
            if (!waiting) {
                return;
            }
        } while (!posted);
    }

    /** Takes the receive back, and tells whether the library has let go of it. */
    boolean tryRetract() {
        if (posted) {
            station.port.cancel(work);
        }
        // Other completions may be queued before its own.
        for (int round = 0; posted && round < RETRACT_ROUNDS; round++) {
            station.port.progress();
        }
        return !posted;
    }

    /** Takes a completion if it is its own. */
    boolean tryTake(Work ended, Status status, long bytes) {
        if (ended != work) {
            return false;
        }
        posted = false;
        if (status == Status.OK) {
            station.onMessage(work.buffer, 0, (int) bytes);
        } else if (status != Status.CANCELLED) {
            station.failAll("could not receive a message: " + status);
        }
        return true;
    }
}
