package org.batonmpi.mpi.message;

import java.lang.foreign.MemorySegment;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;

/** The bytes that a send carries, and the code of their type. */
record Payload(Data data, long position, long length, int code) {
    /** Describes what {@link Buffers#source} returned, or a copy of it. */
    static Payload of(Data data, long offset, long count, Type type, boolean copies) {
        long position = Buffers.position(data, offset, type);
        long length = Buffers.length(data, count, type);
        if (type.isObject()) {
            long padded = ObjectCount.pad(length, count * type.size());
            MemorySegment copy = Buffers.allocate(padded);
            data.copyTo(position, copy, 0, length);
            return new Payload(Data.of(copy), 0, padded, type.code());
        }
        return copies
                ? new Payload(Buffers.snapshot(data, position, length), 0, length, type.code())
                : new Payload(data, position, length, type.code());
    }
}
