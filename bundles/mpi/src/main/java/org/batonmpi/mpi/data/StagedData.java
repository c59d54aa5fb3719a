package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** A private copy that stands in for a buffer which only the program's own thread may touch. */
public abstract class StagedData extends Data {
    StagedData() {}

    StagedData(MemorySegment copy) {
        super(copy, false, null);
    }

    /** Returns the only thread that may call {@link #finish}, or null if any may. */
    public @Nullable Thread owner() {
        return null;
    }

    /** Returns how many bytes it has to send, or can receive. */
    abstract long length();

    /**
     * Moves what was received into the program's buffer. Call it in the program's own call.
     *
     * @return the number of objects, or else of bytes
     */
    public abstract long finish(long receivedBytes);
}
