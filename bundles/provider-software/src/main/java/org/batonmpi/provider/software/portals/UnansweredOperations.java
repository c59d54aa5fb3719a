package org.batonmpi.provider.software.portals;

import java.util.Objects;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.OperationArguments;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** The puts, or the gets, that a target has yet to answer, oldest first. */
final class UnansweredOperations {
    /** What the answer needs. */
    static final class AwaitedAnswer {
        private @Nullable SoftwareQueue queue;
        private long userPointer;
        long length;
        long moved;
        long offset;
        Data data = Data.EMPTY;

        void report(EventKind kind, FailureType failure, long bytes) {
            Objects.requireNonNull(queue).post(kind, failure, userPointer).manipulatedLength = bytes;
        }
    }

    private AwaitedAnswer[] requests = {new AwaitedAnswer()};
    private int head;
    private int tail;

    AwaitedAnswer add(SoftwareQueue queue, OperationArguments command) {
        if (tail - head == requests.length) {
            AwaitedAnswer[] larger = new AwaitedAnswer[requests.length * 2];
            for (int i = 0; i < larger.length; i++) {
                larger[(head + i) & (larger.length - 1)] = i < requests.length ? at(head + i) : new AwaitedAnswer();
            }
            requests = larger;
        }
        AwaitedAnswer request = at(tail++);
        if (request.queue != queue) {
            request.queue = queue;
        }
        request.userPointer = command.userPointer;
        request.length = command.length;
        request.offset = command.localOffset;
        request.moved = 0;
        return request;
    }

    boolean isEmpty() {
        return head == tail;
    }

    AwaitedAnswer oldest() {
        if (isEmpty()) {
            throw new IllegalStateException("the peer answered an operation that was never started");
        }
        return at(head);
    }

    /** Ends the oldest with an event. */
    void answer(EventKind kind, FailureType failure, long bytes) {
        AwaitedAnswer request = oldest();
        head++;
        if (request.data != Data.EMPTY) {
            request.data = Data.EMPTY;
        }
        request.report(kind, failure, bytes);
    }

    private AwaitedAnswer at(int position) {
        return requests[position & (requests.length - 1)];
    }
}
