package org.batonmpi.mpi.collective;

import org.batonmpi.mpi.data.SharedBuffers;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/** The shared buffers of peers that this process has mapped lately. */
final class PeerMemory {
    private final long[] keys;
    private final @Nullable Data[] files;
    private int oldest;

    PeerMemory(int capacity) {
        this.keys = new long[capacity];
        this.files = new Data[capacity];
    }

    /** Returns the whole of a peer's file, or null if this process cannot map it. */
    @Nullable
    Data open(long owner, long key) {
        for (int i = 0; i < keys.length; i++) {
            if (keys[i] == key) {
                return files[i];
            }
        }
        Data file = SharedBuffers.tryOpen(SharedRegion.of(owner, key, 0));
        keys[oldest] = key;
        files[oldest] = file;
        oldest = (oldest + 1) % keys.length;
        return file;
    }
}
