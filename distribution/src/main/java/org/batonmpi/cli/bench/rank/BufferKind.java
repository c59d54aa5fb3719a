package org.batonmpi.cli.bench.rank;

import java.util.Locale;

/** Where a case keeps its messages, and so which calls it makes. */
public enum BufferKind {
    /** {@code double[]}, or {@code byte[]} for a size that is no multiple of 8. */
    ARRAY,
    /** {@code MPI.newByteBuffer}. */
    DIRECT,
    /** {@code ByteBuffer.allocateDirect}. */
    PLAIN,
    /** A heap buffer. */
    HEAP,
    /** A native {@code MemorySegment}. */
    SEGMENT,
    /** An array, through the calls of mpiJava 1.2. */
    MPIJAVA;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
