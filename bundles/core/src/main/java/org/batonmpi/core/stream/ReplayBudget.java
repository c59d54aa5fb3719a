package org.batonmpi.core.stream;

import java.util.Map;
import org.batonmpi.core.progress.Timers;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.spi.Store;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a session's replay logs share: a quarter of the JVM's limit on direct memory, up to 256 MiB. A
 * message whose copy does not fit is announced instead, and its payload then needs no copy.
 */
public final class ReplayBudget {
    private static final long MAX_BYTES = 256 << 20;

    /** What may be taken before the JVM is asked for its limit, which is slow. */
    private static final long UNASKED_BYTES = 2 << 20;

    /** How long logs go on giving memory back after a refusal, and keep off direct memory after it has run out. */
    private static final long SHORTAGE_NS = 1_000_000_000;

    private final Allocator allocator;
    private final Timers timers;
    private long limitBytes;
    private boolean asked;
    private long usedBytes;
    private long refusals;
    private long shortUntilNs;
    private long heapOnlyUntilNs;

    public ReplayBudget(Allocator allocator, Timers timers) {
        this.allocator = allocator;
        this.timers = timers;
        limitBytes = Math.min(UNASKED_BYTES, allocator.heapLimitBytes() / 8);
    }

    /** Tells whether so many more bytes may be taken. */
    boolean admits(long bytes) {
        if (usedBytes + bytes > limitBytes && !asked) {
            asked = true;
            limitBytes = Math.min(MAX_BYTES, allocator.directLimitBytes() / 4);
        }
        if (usedBytes + bytes <= limitBytes) {
            return true;
        }
        refusals++;
        shortUntilNs = timers.awakeNs() + SHORTAGE_NS;
        return false;
    }

    /** Tells whether a log has been refused lately. */
    boolean isShort() {
        return timers.awakeNs() < shortUntilNs;
    }

    /** Returns memory, whatever the budget says. It is the heap's if the program has used up direct memory. */
    Store take(int bytes) {
        Store store = timers.awakeNs() < heapOnlyUntilNs ? null : tryDirect(bytes);
        usedBytes += bytes;
        return store != null ? store : Store.onHeap(bytes);
    }

    private @Nullable Store tryDirect(int bytes) {
        try {
            return allocator.newDirectStore(bytes);
        } catch (OutOfMemoryError e) {
            // The JVM collects, and sleeps for half a second, before each such error.
            heapOnlyUntilNs = timers.awakeNs() + 10 * SHORTAGE_NS;
            return null;
        }
    }

    void give(Store store) {
        usedBytes -= store.words().capacity();
    }

    /** Adds its counters. */
    public void count(Map<String, Long> counters) {
        counters.put("replay.bytes", usedBytes);
        counters.put("replay.refusals", refusals);
    }
}
