package org.batonmpi.mpi.io;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;

/** Lends native memory, which is dear to allocate, to the files of this process. */
final class ScratchPool implements AutoCloseable {
    /** The least size: large against a system call, and small enough to stay in the cache between two copies. */
    static final int BYTES = 1 << 20;

    private static final Queue<MemorySegment> IDLE = new ArrayBlockingQueue<>(4);

    final MemorySegment memory;

    ScratchPool(long bytes) {
        MemorySegment idle = IDLE.poll();
        try {
            memory = idle != null && idle.byteSize() >= bytes
                    ? idle
                    : Arena.ofAuto().allocate(Math.max(bytes, BYTES), 4096);
        } catch (OutOfMemoryError e) {
            throw new MPIException(ErrorClass.NO_MEM, "there is no room for a file buffer of " + bytes + " bytes", e);
        }
    }

    @Override
    public void close() {
        IDLE.offer(memory);
    }
}
