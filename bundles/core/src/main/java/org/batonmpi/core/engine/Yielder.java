package org.batonmpi.core.engine;

/**
 * Gives the processor away, as long as that is cheap. Among threads that all yield, a turn comes round in microseconds.
 * Beside one that computes, each yield loses a whole time slice. Where ranks outnumber cores there is no better way.
 *
 * <p>Threads share it without a lock: a lost update only misjudges a moment.
 */
final class Yielder {
    /** A yield that takes longer has let another thread run. */
    private static final long SWITCH_NS = 2_000;

    private static final long SLOW_NS = 700_000;
    /** Slow yields this close together are a rival's doing. */
    private static final long RIVAL_NS = 60_000_000;
    /** A rival that leaves sooner is likely to be the JVM's compiler, and yielding to that pays. */
    private static final long LASTING_NS = 1_500_000_000;

    private static final long AVOID_NS = 40_000_000;

    private final Surroundings clock;
    private final boolean crowded;
    private boolean takingTurns;
    private long rivalSinceNs;
    private long lastSlowNs = Long.MIN_VALUE;
    private long avoidUntilNs = Long.MIN_VALUE;

    Yielder(Surroundings clock, boolean crowded) {
        this.clock = clock;
        this.crowded = crowded;
    }

    /** Tells whether the last yield let another thread have a short turn. It may be the peer, so spinning is futile. */
    boolean isTakingTurns() {
        return takingTurns;
    }

    /** Yields, unless spinning and then parking is better at the moment. */
    boolean tryYield(long nowNs) {
        if (nowNs < avoidUntilNs) {
            return false;
        }
        Thread.yield();
        if (!crowded) {
            judge(nowNs, clock.nowNs());
        }
        return true;
    }

    private void judge(long beforeNs, long afterNs) {
        long tookNs = afterNs - beforeNs;
        takingTurns = tookNs > SWITCH_NS && tookNs <= SLOW_NS;
        if (tookNs > SLOW_NS) {
            if (lastSlowNs < beforeNs - RIVAL_NS) {
                rivalSinceNs = beforeNs;
            } else if (beforeNs - rivalSinceNs > LASTING_NS) {
                avoidUntilNs = afterNs + AVOID_NS;
            }
            lastSlowNs = afterNs;
        }
    }
}
