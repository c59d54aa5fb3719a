package org.batonmpi.fabric.port;

import java.lang.foreign.MemorySegment;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** A send or receive that a {@link NativePort} may be busy with. It is reused, and lasts as long as its port. */
public final class WorkRequest {
    /** The port's own: the library's handle of the operation. */
    public long handle;

    /** The port's own: the library's handle of the memory that the operation uses, or zero. */
    public long registration;

    /** Whether it is a tagged receive. */
    public boolean receives;

    /** Whether it is a receive that the core has lent. */
    boolean lent;

    MemorySegment buffer = MemorySegment.NULL;

    /** Whose it is, while the library has it or its end awaits reporting. */
    @Nullable
    PortChannel channel;

    /** Keeps the program's memory alive while the library may touch it. Null for a message. */
    @Nullable
    Data data;

    long context;
    long bytes;
    CompletionStatus status = CompletionStatus.OK;

    WorkRequest() {}

    /** Returns where its messages are staged, which never changes once there has been one. */
    public MemorySegment buffer() {
        return buffer;
    }
}
