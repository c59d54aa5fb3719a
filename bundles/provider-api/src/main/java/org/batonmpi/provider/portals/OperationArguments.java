package org.batonmpi.provider.portals;

import org.batonmpi.spi.Data;
import org.osgi.annotation.versioning.ConsumerType;

/** The arguments of a put or a get. The call copies them. */
@ConsumerType
public class OperationArguments {
    /** The initiator's memory, which is contiguous and in no arena that can close. */
    public Data data = Data.EMPTY;

    /** Where the bytes begin in {@link #data}. */
    public long localOffset;

    /** The number of bytes. */
    public long length;

    /** The target's {@link Portal#index}. */
    public int portalIndex;

    /** Selects the target's match entry. */
    public long matchBits;

    /** The place in that entry. Its events report it even if the entry manages offsets itself. Below 2^48. */
    public long remoteOffset;

    /** Goes to the target's event, with a put. */
    public long headerData;

    /** Comes back in the initiator's events. */
    public long userPointer;

    /** Whether it may wait for the next operation or progress, as between {@code PtlStartBundle} and its end. */
    public boolean bundled;
}
