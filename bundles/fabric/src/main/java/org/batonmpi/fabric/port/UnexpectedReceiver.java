package org.batonmpi.fabric.port;

import java.io.IOException;
import org.batonmpi.provider.fabric.CompletionStatus;

/**
 * Takes the tagged messages that no lent receive accepts out of the library, with one receive that accepts them all.
 * A library matches its oldest receive first, so that one is taken back before another is lent.
 */
final class UnexpectedReceiver {
    private static final int RETRACT_ROUNDS = 16;

    private final ChannelMultiplexer multiplexer;
    private final WorkRequest workRequest = new WorkRequest();
    private boolean posted;

    UnexpectedReceiver(ChannelMultiplexer multiplexer) {
        this.multiplexer = multiplexer;
        workRequest.receives = true;
    }

    /** Makes progress until the library has no unexpected message left. */
    void collect() throws IOException {
        do {
            if (!posted) {
                long buffer = multiplexer.bufferOf(workRequest).address();
                posted = multiplexer.port.receiveTagged(
                                workRequest,
                                buffer,
                                workRequest.buffer.byteSize(),
                                MessageTags.MESSAGE,
                                MessageTags.MESSAGE - 1)
                        == NativePort.PostResult.PENDING;
            }
            boolean waiting = posted;
            multiplexer.port.progress();
            if (!waiting) {
                return;
            }
        } while (!posted);
    }

    /** Takes the receive back, and tells whether the library has let go of it. */
    boolean tryRetract() {
        if (posted) {
            multiplexer.port.cancel(workRequest);
        }
        // Other completions may be queued before its own.
        for (int round = 0; posted && round < RETRACT_ROUNDS; round++) {
            multiplexer.port.progress();
        }
        return !posted;
    }

    /** Takes a completion if it is its own. */
    boolean tryTake(WorkRequest ended, CompletionStatus status, long bytes) {
        if (ended != workRequest) {
            return false;
        }
        posted = false;
        if (status == CompletionStatus.OK) {
            multiplexer.onMessage(workRequest.buffer, 0, (int) bytes);
        } else if (status != CompletionStatus.CANCELLED) {
            multiplexer.failAll("could not receive a message: " + status);
        }
        return true;
    }
}
