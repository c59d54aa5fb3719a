package org.batonmpi.mpi.memory;

/**
 * Decides when shared buffers are worth a garbage collection. The collector does not feel their bytes, so by itself it
 * may leave dropped ones for ever. Each collection is paid for by several allocations. Not thread-safe.
 */
final class GcPolicy {
    /** So many bytes may always wait for a collection. */
    static final long MIN_SLACK_BYTES = 96L << 20;

    /** The fewest allocations between two collections. */
    static final int MIN_ALLOCATIONS = 4;

    /** A collection that takes longer than this is followed by a rest. */
    private static final long BRIEF_NS = 50_000_000;

    private static final int REST_FACTOR = 10;

    private long heldBytes;
    private int heldBuffers;

    /** What the last collection left, less what has been reclaimed since. */
    private long survivingBytes;

    private long allocations;

    /** How many allocations a shortage waits for. It doubles while collections find little. */
    private long patience = MIN_ALLOCATIONS;

    private int buffersBefore;
    private long collectedNs;
    private long restNs;

    void onHeld(long bytes) {
        heldBytes += bytes;
        heldBuffers++;
    }

    void onReclaimed(long bytes) {
        heldBytes -= bytes;
        heldBuffers--;
        survivingBytes = Math.min(survivingBytes, heldBytes);
    }

    /**
     * Counts an allocation, and tells whether to collect before it. A collection costs in proportion to the heap in use,
     * so that much may pile up too.
     */
    boolean onAllocation(long heapBytes) {
        long slackBytes = Math.max(MIN_SLACK_BYTES, Math.max(survivingBytes, heapBytes));
        return ++allocations >= MIN_ALLOCATIONS && heldBytes - survivingBytes >= slackBytes;
    }

    /** Tells whether to collect for an allocation that found no room, and can do with ordinary memory. */
    boolean onShortage(long nowNs) {
        return heldBuffers > 0 && allocations >= patience && (restNs == 0 || nowNs - collectedNs >= restNs);
    }

    void beforeCollection() {
        allocations = 0;
        buffersBefore = heldBuffers;
    }

    void afterCollection(long startNs, long endNs) {
        survivingBytes = heldBytes;
        patience = 2 * heldBuffers <= buffersBefore ? MIN_ALLOCATIONS : Math.min(2 * patience, 4096);
        collectedNs = endNs;
        restNs = REST_FACTOR * Math.max(0, endNs - startNs - BRIEF_NS);
    }
}
