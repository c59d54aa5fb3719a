package org.batonmpi.core.path;

/** Tells when a network path has been silent for too long, and when this side should break its own silence. */
public final class Heartbeat {
    private static final int BEATS_PER_TIMEOUT = 4;

    private boolean heard;
    private long silentNs;
    private long sinceBeatNs;

    Heartbeat() {}

    /** Notes that something has arrived. */
    public void onHeard() {
        heard = true;
    }

    /** Notes that a STATUS has been sent. */
    public void onBeat() {
        sinceBeatNs = 0;
    }

    /** Lets time pass. */
    public void advance(long elapsedNs) {
        silentNs = heard ? 0 : silentNs + elapsedNs;
        heard = false;
        sinceBeatNs += elapsedNs;
    }

    public boolean hasTimedOut(long timeoutNs) {
        return silentNs > timeoutNs;
    }

    public boolean isBeatDue(long timeoutNs) {
        return sinceBeatNs >= timeoutNs / BEATS_PER_TIMEOUT;
    }
}
