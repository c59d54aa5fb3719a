package org.batonmpi.netmod.portals4.rportals;

/** Measures how long something has kept others waiting with no change. */
final class StallTimer {
    private long stage;
    private long waitedNs;

    /**
     * Counts time, and tells whether the wait has passed the limit. It then starts anew.
     *
     * @param stage a number that changes whenever the wait is another one
     */
    boolean exceeds(boolean waiting, long stage, long elapsedNs, long limitNs) {
        waitedNs = waiting && stage == this.stage ? waitedNs + elapsedNs : 0;
        this.stage = stage;
        if (waitedNs <= limitNs) {
            return false;
        }
        waitedNs = 0;
        return true;
    }
}
