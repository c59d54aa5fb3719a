package org.batonmpi.provider.software.fabric;

import java.lang.foreign.MemorySegment;
import org.batonmpi.provider.software.match.Matchable;
import org.batonmpi.spi.Data;

/** A posted receive, or a payload that has arrived before its receive. */
final class TaggedPayload extends Matchable<TaggedPayload> {
    Data data = Data.EMPTY;
    long offset;
    long capacity;
    long context;

    /** The length that the sender announced. */
    long length;

    long arrived;

    /** Takes the next bytes, and drops those that do not fit. */
    void append(MemorySegment source, long sourceOffset, long bytes) {
        long fitting = Math.min(bytes, capacity - arrived);
        if (fitting > 0) {
            data.copyFrom(offset + arrived, source, sourceOffset, fitting);
        }
        arrived += bytes;
    }
}
