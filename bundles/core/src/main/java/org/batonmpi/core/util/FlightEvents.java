package org.batonmpi.core.util;

import java.util.List;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.EventFactory;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Timespan;
import jdk.jfr.ValueDescriptor;

/** The Flight Recorder's events. Nothing is loaded for them unless the recorder has been started. */
public final class FlightEvents {
    private FlightEvents() {}

    /**
     * The events come from factories, because the recorder rewrites a subclass of {@link Event} to call the JDK's
     * internals, which a bundle's class loader cannot see.
     */
    private static final class Kinds {
        static final EventFactory SWAP =
                kind("Swap", text("peer"), text("from"), text("to"), new ValueDescriptor(boolean.class, "failover"));
        static final EventFactory PAUSE = kind("Pause", text("peer"), time("paused"));
        static final EventFactory SLOW_OPERATION = kind("SlowOperation", time("waited"));

        private static EventFactory kind(String name, ValueDescriptor... fields) {
            return EventFactory.create(
                    List.of(
                            new AnnotationElement(Name.class, "org.batonmpi." + name),
                            new AnnotationElement(Category.class, new String[] {"Baton"})),
                    List.of(fields));
        }

        private static ValueDescriptor text(String name) {
            return new ValueDescriptor(String.class, name);
        }

        private static ValueDescriptor time(String name) {
            return new ValueDescriptor(
                    long.class, name, List.of(new AnnotationElement(Timespan.class, Timespan.NANOSECONDS)));
        }
    }

    /** Records a move from one path to the next, and how long sends could not flow. */
    public static void swap(Object peer, String from, String to, boolean failover, long pausedNs) {
        if (FlightRecorder.isInitialized()) {
            commit(Kinds.SWAP, peer.toString(), from, to, failover);
            commit(Kinds.PAUSE, peer.toString(), pausedNs);
        }
    }

    /** Records a wait that was long enough to park. The event's stack trace shows the call. */
    public static void slowOperation(long waitedNs) {
        if (FlightRecorder.isInitialized()) {
            commit(Kinds.SLOW_OPERATION, waitedNs);
        }
    }

    private static void commit(EventFactory kind, Object... values) {
        Event event = kind.newEvent();
        for (int i = 0; i < values.length; i++) {
            event.set(i, values[i]);
        }
        event.commit();
    }
}
