package org.batonmpi.provider.software.portals;

import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.PortalsEvent;
import org.jspecify.annotations.Nullable;

/** An event queue. It takes memory only for as many events as it has held at once. */
final class SoftwareQueue implements EventQueue {
    private final int capacity;
    private final PortalsEvent lost = new PortalsEvent();
    private PortalsEvent[] events = {new PortalsEvent(), new PortalsEvent()};
    private int head;
    private int tail;
    private boolean dropped;

    SoftwareQueue(int capacity) {
        this.capacity = capacity;
    }

    @Override
    public @Nullable PortalsEvent get() {
        return head == tail ? null : events[head++ & (events.length - 1)];
    }

    @Override
    public boolean hasDropped() {
        return dropped;
    }

    boolean isFull() {
        return tail - head >= capacity;
    }

    /** Adds an event for the caller to complete, or loses it if the queue is full. */
    PortalsEvent post(EventKind kind, FailureType failure, long userPointer) {
        if (isFull()) {
            dropped = true;
            return lost;
        }
        return postReserved(kind, failure, userPointer);
    }

    /** Adds an event that flow control has promised room for. */
    PortalsEvent postReserved(EventKind kind, FailureType failure, long userPointer) {
        // One slot stays free: the reader may still be looking at the event that it was given last.
        if (tail - head == events.length - 1) {
            grow();
        }
        PortalsEvent event = events[tail++ & (events.length - 1)];
        event.set(kind, failure, userPointer);
        return event;
    }

    private void grow() {
        PortalsEvent[] larger = new PortalsEvent[events.length * 2];
        for (int i = 0; i < larger.length; i++) {
            larger[(head + i) & (larger.length - 1)] =
                    i < tail - head ? events[(head + i) & (events.length - 1)] : new PortalsEvent();
        }
        events = larger;
    }
}
