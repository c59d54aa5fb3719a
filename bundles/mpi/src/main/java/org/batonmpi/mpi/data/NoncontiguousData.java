package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;

/** Memory seen as an endless array of a noncontiguous type. Positions are in the packed form. Immutable. */
final class NoncontiguousData extends Data {
    /** Beyond this size, {@link WordCopier}'s loops repay their setting up. */
    private static final int MAX_COLUMN_BYTES = 2 << 10;

    final ProgramBuffer memory;
    final Type type;

    /** Where the first item lies in the memory. */
    final long origin;

    /** How far apart the words of the first item lie, if they can go one by one to and from a transport; else zero. */
    private final long columnStride;

    NoncontiguousData(ProgramBuffer memory, Type type, long origin) {
        this.memory = memory;
        this.type = type;
        this.origin = origin;
        long stride = type.layout.columnStride();
        columnStride = !memory.closeable && memory.has(Long.BYTES, origin + type.trueLb(), stride) ? stride : 0;
    }

    /** Returns the packed position of the item that lies at this place in the memory. */
    long positionOf(long place) {
        return place == origin ? 0 : (place - origin) / type.extent() * type.size();
    }

    @Override
    @DontInline
    public boolean tryCopyTo(long position, ByteBuffer target, int index, int length) {
        if (!isShortColumn(position, length)) {
            return false;
        }
        long at = origin + type.trueLb();
        for (int word = 0; word < length >> 3; word++, at += columnStride) {
            target.putLong(index + word * Long.BYTES, memory.getLong(at));
        }
        return true;
    }

    @Override
    @DontInline
    public boolean tryCopyFrom(long position, ByteBuffer source, int index, int length) {
        if (!isShortColumn(position, length)) {
            return false;
        }
        long at = origin + type.trueLb();
        for (int word = 0; word < length >> 3; word++, at += columnStride) {
            memory.putLong(at, source.getLong(index + word * Long.BYTES));
        }
        return true;
    }

    private boolean isShortColumn(long position, int length) {
        return columnStride != 0
                && position == 0
                && length % Long.BYTES == 0
                && length <= Math.min(type.size(), MAX_COLUMN_BYTES);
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
