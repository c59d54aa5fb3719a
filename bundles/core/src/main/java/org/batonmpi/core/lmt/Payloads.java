package org.batonmpi.core.lmt;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.DeviceException;

/** What both halves need to know about a program's buffers. */
public final class Payloads {
    /** The most bytes moved for one peer before the engine polls again. */
    static final int SLICE_BYTES = 512 << 10;

    private Payloads() {}

    /** Tells whether data is contiguous, in memory that cannot be closed. */
    public static boolean isFixed(Data data) {
        MemorySegment segment = data.segment();
        return data.isStable() || (segment != null && !segment.isNative());
    }

    /** Returns what an operation fails with when its buffer has become unusable. */
    public static DeviceException failureOf(DataException cause) {
        return new DeviceException(DeviceException.Kind.BUFFER, String.valueOf(cause.getMessage()), cause.getCause());
    }
}
