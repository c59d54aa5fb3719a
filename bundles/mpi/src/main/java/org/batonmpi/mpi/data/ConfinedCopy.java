package org.batonmpi.mpi.data;

import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;

/** Stands in for a segment that is confined to its owner's thread. */
final class ConfinedCopy extends StagedData {
    private final Data original;
    private final long position;
    private final long bytes;
    private final Thread owner = Thread.currentThread();

    private ConfinedCopy(Data original, long position, long bytes) {
        super(Buffers.allocate(bytes));
        this.original = original;
        this.position = position;
        this.bytes = bytes;
    }

    /** Copies the bytes also for a receive, because a collective may read its result buffer or leave parts alone. */
    static Data of(Data original, long position, long bytes) {
        ConfinedCopy copy = new ConfinedCopy(original, position, bytes);
        Buffers.copy(original, position, copy, 0, bytes);
        return copy;
    }

    @Override
    public Thread owner() {
        return owner;
    }

    @Override
    long length() {
        return bytes;
    }

    @Override
    public long finish(long receivedBytes) {
        try {
            Buffers.copy(this, 0, original, position, Math.min(bytes, receivedBytes));
        } catch (DataException e) {
            throw new MPIException(
                    ErrorClass.BUFFER,
                    "a receive into a confined segment must be completed by its owner, before its arena closes",
                    e);
        }
        return receivedBytes;
    }
}
