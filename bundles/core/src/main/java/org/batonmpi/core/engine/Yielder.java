package org.batonmpi.core.engine;

/**
 * Gives the processor away, as long as that is cheap. Among threads that all yield, a turn comes round in microseconds.
 * Beside one that computes, each yield loses a whole time slice, whereas a parked thread runs as soon as it is woken.
 *
 * <p>Threads share it without a lock: a lost update only misjudges a moment.
 */
final class Yielder {
    /** A yield that takes longer has let another thread run. */
    private static final long SWITCH_NS = 2_000;

    private static final long SLOW_NS = 700_000;
    /** One slow yield may be a hiccup; two this close together are a rival. */
    private static final long RIVAL_NS = 10_000_000;

    private static final long AVOID_NS = 40_000_000;

    private final Surroundings clock;
    private boolean takingTurns;
    private long lastSlowNs = Long.MIN_VALUE;
    private long avoidUntilNs = Long.MIN_VALUE;

    Yielder(Surroundings clock) {
        this.clock = clock;
    }

    /** Tells whether the last yield let another thread have a short turn. It may be the peer, so spinning is futile. */
    boolean isTakingTurns() {
        return takingTurns;
    }

    /** Yields, unless parking is better at the moment. */
    boolean tryYield(long nowNs) {
        if (nowNs < avoidUntilNs) {
            return false;
        }
        Thread.yield();
        long afterNs = clock.nowNs();
        takingTurns = afterNs - nowNs > SWITCH_NS && afterNs - nowNs <= SLOW_NS;
        if (afterNs - nowNs > SLOW_NS) {
            if (lastSlowNs > nowNs - RIVAL_NS || avoidUntilNs > nowNs - RIVAL_NS) {
                avoidUntilNs = afterNs + AVOID_NS;
            }
            lastSlowNs = afterNs;
        }
        return true;
    }
}
