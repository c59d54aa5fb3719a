package org.batonmpi.core.util;

import org.batonmpi.spi.Store;

/** Where the core's buffers come from, and how much memory is left. The simulation supplies one that fails. */
public interface Allocator {
    /** Tells whether enough of the heap is held in reserve for the engine to finish whatever it begins. Cheap. */
    boolean hasReserve();

    /**
     * Sets the reserve aside again.
     *
     * @throws OutOfMemoryError if the heap is full
     */
    void renewReserve();

    /** Returns an array of zeros. */
    long[] newWords(int count);

    /**
     * Returns direct memory.
     *
     * @throws OutOfMemoryError if the JVM's limit on it has been reached
     */
    Store newDirectStore(int bytes);

    /** Returns the most that the heap can grow to. */
    long heapLimitBytes();

    /** Returns the JVM's limit on direct memory. The first call may take tens of milliseconds. */
    long directLimitBytes();
}
