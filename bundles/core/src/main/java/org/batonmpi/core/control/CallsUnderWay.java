package org.batonmpi.core.control;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Counts the negotiations that this rank's threads are in. Each takes a dozen turns on both sides, and every turn can
 * wait for a time slice of a thread that is only polling.
 */
final class CallsUnderWay {
    /** A call that takes longer than this is waiting for something other than a core. */
    private static final long YOUNG_NS = 200_000_000;

    private final AtomicInteger count = new AtomicInteger();
    private volatile long latestNs;

    void onBegun() {
        latestNs = System.nanoTime();
        count.incrementAndGet();
    }

    void onEnded() {
        count.decrementAndGet();
    }

    boolean areAnyYoung() {
        return count.get() != 0 && System.nanoTime() - latestNs < YOUNG_NS;
    }
}
