package org.batonmpi.core.engine;

import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

/** The Flight Recorder's events. Their classes are not loaded unless the recorder has been started. */
final class Events {
    private Events() {}

    @Name("org.batonmpi.Swap")
    @Label("Swap")
    @Category("Baton")
    static final class Swap extends Event {
        String peer = "";
        String from = "";
        String to = "";
        boolean failover;
    }

    @Name("org.batonmpi.Pause")
    @Label("Pause")
    @Category("Baton")
    static final class Pause extends Event {
        String peer = "";

        @Timespan
        long paused;
    }

    @Name("org.batonmpi.SlowOperation")
    @Label("Slow Operation")
    @Category("Baton")
    static final class SlowOperation extends Event {
        @Timespan
        long waited;
    }

    /** Records a move from one path to the next, and how long sends could not flow. */
    static void swap(Vc vc, String from, String to, boolean failover, long pausedNs) {
        if (FlightRecorder.isInitialized()) {
            Swap swap = new Swap();
            swap.peer = vc.toString();
            swap.from = from;
            swap.to = to;
            swap.failover = failover;
            swap.commit();
            Pause pause = new Pause();
            pause.peer = swap.peer;
            pause.paused = pausedNs;
            pause.commit();
        }
    }

    /** Records a wait that was long enough to park. The event's stack trace shows the call. */
    static void slowOperation(long waitedNs) {
        if (FlightRecorder.isInitialized()) {
            SlowOperation slow = new SlowOperation();
            slow.waited = waitedNs;
            slow.commit();
        }
    }
}
