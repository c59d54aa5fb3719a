package org.batonmpi.provider.libportals;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.OperationArguments;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * The puts and gets that the library has, by the user pointer that it was given. It keeps their memory reachable. A get
 * cannot be cancelled, so it lands in a buffer of its own and is copied out only if its target is still open.
 */
final class PendingOperations {
    /** One of them. */
    static final class PendingOperation {
        final int number;
        private long userPointer;
        private Data data = Data.EMPTY;
        private long offset;
        private long length;
        private int eventsDue;
        private @Nullable NativeTarget target;
        private MemorySegment landing = MemorySegment.NULL;

        PendingOperation(int number) {
            this.number = number;
        }

        /** Returns the address that a get should fill. */
        long landingAddress() {
            if (landing.byteSize() < length) {
                landing = Arena.ofAuto().allocate(length, Long.BYTES);
            }
            return landing.address();
        }
    }

    private final List<PendingOperation> all = new ArrayList<>();
    private final ArrayDeque<PendingOperation> free = new ArrayDeque<>();

    PendingOperation begin(NativeTarget target, OperationArguments command, int events) {
        if (free.isEmpty()) {
            all.add(new PendingOperation(all.size()));
            free.addLast(all.getLast());
        }
        PendingOperation operation = free.removeLast();
        operation.userPointer = command.userPointer;
        operation.data = command.data;
        operation.offset = command.localOffset;
        operation.length = command.length;
        operation.target = target;
        operation.eventsDue = events;
        return operation;
    }

    void end(PendingOperation operation) {
        operation.eventsDue = 0;
        operation.data = Data.EMPTY;
        operation.target = null;
        free.addLast(operation);
    }

    boolean isEmpty() {
        return free.size() == all.size();
    }

    /** Gives an initiator event its caller's user pointer, and tells whether it belongs to an operation. */
    boolean translate(PortalsEvent event) {
        long number = event.userPointer;
        PendingOperation operation = number >= 0 && number < all.size() ? all.get((int) number) : null;
        NativeTarget target = operation == null ? null : operation.target;
        if (operation == null || target == null) {
            return false;
        }
        event.userPointer = operation.userPointer;
        if (event.is(EventKind.REPLY) && target.isOpen()) {
            long bytes = Math.min(event.manipulatedLength, operation.length);
            operation.data.copyFrom(operation.offset, operation.landing, 0, bytes);
        }
        boolean neverSent = event.kind() == EventKind.SEND && event.failure() != FailureType.OK;
        if (--operation.eventsDue == 0 || neverSent) {
            end(operation);
        }
        return true;
    }
}
