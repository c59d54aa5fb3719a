package org.batonmpi.provider.portals;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * An initiator's memory. It spans the address space, so each operation says which bytes it means.
 *
 * <p>Operations on one target are matched in the order in which they were started. Either call may answer {@link
 * ReturnCode#NO_SPACE}: the interface's command queue is full, nothing has happened, and the caller tries again after
 * {@link NetworkInterface#progress}.
 */
@ConsumerType
public interface MemoryDescriptor {
    /**
     * {@code PtlPut}, asking for an acknowledgement. It ends with {@link EventKind#SEND} and {@link EventKind#ACK}, in
     * either order, or with a failed {@code SEND} alone.
     */
    ReturnCode put(TargetProcess target, OperationArguments command);

    /** {@code PtlGet}. It ends with {@link EventKind#REPLY}. */
    ReturnCode get(TargetProcess target, OperationArguments command);
}
