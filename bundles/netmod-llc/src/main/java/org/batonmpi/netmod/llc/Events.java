package org.batonmpi.netmod.llc;

import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The queue of events that an endpoint polls. An unsolicited packet is not queued: it is dispatched where it lies, so
 * that its buffer can be released at once.
 */
final class Events {
    enum Kind {
        SEND_LEFT,
        RECV_MATCHED,
        TARGET_PROC_FAIL
    }

    private static final class Event {
        Kind kind = Kind.SEND_LEFT;
        long command;
        String reason = "";

        @Nullable
        LlcConnection connection;
    }

    private final ArrayDeque<Event> queued = new ArrayDeque<>();
    private final ArrayDeque<Event> free = new ArrayDeque<>();

    /** Queues an event: the end of the command with this handle, or a failure with its reason. */
    void add(LlcConnection connection, Kind kind, long command, String reason) {
        Event event = free.isEmpty() ? new Event() : free.removeLast();
        event.connection = connection;
        event.kind = kind;
        event.command = command;
        event.reason = reason;
        queued.addLast(event);
    }

    /** Hands each event to its connection, and returns how many there were. */
    int dispatch() {
        int count = 0;
        for (Event event = queued.poll(); event != null; event = queued.poll()) {
            Objects.requireNonNull(event.connection).onEvent(event.kind, event.command, event.reason);
            event.connection = null;
            free.addLast(event);
            count++;
        }
        return count;
    }
}
