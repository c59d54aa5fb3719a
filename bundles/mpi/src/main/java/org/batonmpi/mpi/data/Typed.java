package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;

/** Memory seen as an endless array of a noncontiguous type. Positions are in the packed form. Immutable. */
final class Typed extends Data {
    final Memory memory;
    final Type type;

    /** Where the first item lies in the memory. */
    final long origin;

    Typed(Memory memory, Type type, long origin) {
        this.memory = memory;
        this.type = type;
        this.origin = origin;
    }

    /** Returns the packed position of the item that lies at this place in the memory. */
    long positionOf(long place) {
        return place == origin ? 0 : (place - origin) / type.extent() * type.size();
    }

    @Override
    protected void gather(long position, MemorySegment target, long targetOffset, long length) {
        type.tiled.walk(Copier.PACK, memory, origin, position, length, target, targetOffset);
    }

    @Override
    protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
        type.tiled.walk(Copier.UNPACK, memory, origin, position, length, source, sourceOffset);
    }
}
