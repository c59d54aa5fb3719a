package org.batonmpi.fabric.port;

import java.lang.foreign.MemorySegment;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** A send or receive that a {@link NativePort} may be busy with. It is reused, and lasts as long as its port. */
public final class WorkRequest {
    /** The port's own: the library's handle of the operation. */
    public long handle;

    /** The registration of the program's memory that the operation uses. */
    RegistrationCache.@Nullable Entry registered;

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

    /** Returns what {@link NativePort#register} gave for the program's memory, or zero if the operation uses none. */
    public long registration() {
        return registered == null ? 0 : registered.handle;
    }

    /** Returns where its messages are staged, which never changes once there has been one. */
    public MemorySegment buffer() {
        return buffer;
    }
}
