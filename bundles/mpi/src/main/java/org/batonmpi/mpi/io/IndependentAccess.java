package org.batonmpi.mpi.io;

import java.lang.foreign.MemorySegment;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;

/** Carries out one rank's access with no help from the others. */
final class IndependentAccess implements Type.RunSink {
    /** Up to this distance between pieces, reading the gaps too is cheaper than a system call for each piece. */
    private static final int SIEVE_STRIDE_BYTES = 8 << 10;

    private final Storage storage;
    private final boolean writes;
    private final MemorySegment memory;
    private long at;
    private boolean atEnd;

    private IndependentAccess(Storage storage, boolean writes, MemorySegment memory, long at) {
        this.storage = storage;
        this.writes = writes;
        this.memory = memory;
        this.at = at;
    }

    /** Returns the number of bytes moved. */
    static long run(Storage storage, Access access, boolean atomic) {
        if (access.bytes() == 0) {
            return 0;
        }
        if (!storage.guards(atomic)) {
            return transfer(storage, access);
        }
        boolean ascends = access.view().isAscending();
        long start = ascends ? access.firstOffset() : 0;
        long end = ascends ? access.endOffset() : Long.MAX_VALUE;
        return storage.access(access.writes(), atomic, start, end, () -> transfer(storage, access));
    }

    private static long transfer(Storage storage, Access access) {
        View view = access.view();
        if (!access.writes() && view.isAscending() && view.strideBytes() <= SIEVE_STRIDE_BYTES) {
            return sieve(storage, access.before(storage.size()));
        }
        MemorySegment memory = access.data().segment();
        return memory != null && memory.isNative()
                ? move(storage, access, access.position(), access.bytes(), memory, access.at())
                : relay(storage, access);
    }

    private static long move(Storage storage, Access access, long position, long bytes, MemorySegment memory, long at) {
        IndependentAccess mover = new IndependentAccess(storage, access.writes(), memory, at);
        access.view().runs(position, bytes, mover);
        return mover.at - at;
    }

    @Override
    public void run(long offset, long bytes) {
        if (writes) {
            storage.write(memory, at, bytes, offset);
            at += bytes;
        } else if (!atEnd) {
            long got = storage.read(memory, at, bytes, offset);
            at += got;
            atEnd = got < bytes;
        }
    }

    /** Goes through native memory, for data that is on the heap, scattered or to be converted. */
    private static long relay(Storage storage, Access access) {
        try (ScratchPool scratch = new ScratchPool(ScratchPool.BYTES)) {
            for (long position = access.position(); position < access.end(); position += ScratchPool.BYTES) {
                long bytes = Math.min(ScratchPool.BYTES, access.end() - position);
                if (access.writes()) {
                    access.data().copyTo(access.placeOf(position), scratch.memory, 0, bytes);
                }
                long moved = move(storage, access, position, bytes, scratch.memory, 0);
                if (!access.writes()) {
                    access.data().copyFrom(access.placeOf(position), scratch.memory, 0, moved);
                }
                if (moved < bytes) {
                    return position + moved - access.position();
                }
            }
            return access.bytes();
        }
    }

    /** Reads whole stripes and picks the pieces out. A write cannot do so, since the gaps are other ranks'. */
    private static long sieve(Storage storage, Access access) {
        View view = access.view();
        try (ScratchPool scratch = new ScratchPool(ScratchPool.BYTES)) {
            long position = access.position();
            while (position < access.end()) {
                long base = view.offsetOf(position);
                long bytes = view.positionAt(base + ScratchPool.BYTES, position, access.end()) - position;
                StripePieces pieces = new StripePieces(scratch.memory, StripePieces.list(view, position, bytes, base));
                storage.readFully(scratch.memory, 0, pieces.end(), base);
                Buffers.copy(pieces, 0, access.data(), access.placeOf(position), bytes);
                position += bytes;
            }
            return access.bytes();
        }
    }
}
