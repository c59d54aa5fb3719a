package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;

/** Memory seen as an endless array of a noncontiguous type. Positions are in the packed form. Immutable. */
final class NoncontiguousData extends Data {
    final ProgramBuffer memory;
    final Type type;

    /** Where the first item lies in the memory. */
    final long origin;

    NoncontiguousData(ProgramBuffer memory, Type type, long origin) {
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
        copy(true, position, target, targetOffset, length);
    }

    @Override
    protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
        copy(false, position, source, sourceOffset, length);
    }

    private void copy(boolean packs, long position, MemorySegment packed, long packedAt, long length) {
        if (type.tiled.shortest <= WordCopier.MAX_BLOCK_BYTES && memory.hasWords()) {
            WordCopier.copy(this, packs, position, packed, packedAt, length);
        } else {
            type.tiled.walk(
                    packs ? BlockCopier.PACK : BlockCopier.UNPACK, memory, origin, position, length, packed, packedAt);
        }
    }
}
