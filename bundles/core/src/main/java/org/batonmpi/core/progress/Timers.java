package org.batonmpi.core.progress;

/** When the engine's timers next need a look, and two clocks for them. */
public final class Timers {
    private static final long TICK_NS = 50_000_000;

    private final Scheduler scheduler;
    private long tickedNs;
    private long dueNs;
    private long awakeNs;

    public Timers(Scheduler scheduler) {
        this.scheduler = scheduler;
        tickedNs = scheduler.nowNs();
        dueNs = tickedNs + TICK_NS;
    }

    public long nowNs() {
        return scheduler.nowNs();
    }

    /** Returns a time that stands still while this process is paused, which is therefore held against no peer. */
    public long awakeNs() {
        return awakeNs;
    }

    /** Makes sure that the timers are looked at by then. */
    public void wakeAt(long timeNs) {
        dueNs = Math.min(dueNs, timeNs);
    }

    /** Returns when the next {@link #tick} is due. Needs no lock. */
    public long dueNs() {
        return dueNs;
    }

    /** Begins a look at the timers, and returns how far {@link #awakeNs} has moved since the last. */
    public long tick() {
        long nowNs = scheduler.nowNs();
        long elapsedNs = Math.min(nowNs - tickedNs, 2 * TICK_NS);
        tickedNs = nowNs;
        dueNs = nowNs + TICK_NS;
        awakeNs += elapsedNs;
        return elapsedNs;
    }
}
