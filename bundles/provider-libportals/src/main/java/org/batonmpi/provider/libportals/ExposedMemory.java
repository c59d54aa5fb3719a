package org.batonmpi.provider.libportals;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.batonmpi.spi.Data;

/** Keeps the memory of match entries reachable, and turns the addresses in events back into offsets. */
final class ExposedMemory {
    static final long INVALID = -1;

    /** By handle. The library uses handles again, which replaces those of entries that it has unlinked itself. */
    private final Map<Long, Data> memories = new HashMap<>();

    private MemorySegment latest = MemorySegment.NULL;

    /** Returns the address of some bytes, or {@link #INVALID} if the library may not be given them. */
    static long addressOf(Data data, long offset, long length) {
        MemorySegment segment = data.segment();
        if (segment == null || (offset | length) < 0 || length > segment.byteSize() - offset) {
            return INVALID;
        }
        return data.isStable() ? segment.address() + offset : length == 0 ? 0 : INVALID;
    }

    void keep(long handle, Data data) {
        memories.put(handle, data);
    }

    void forget(long handle) {
        memories.remove(handle);
        latest = MemorySegment.NULL;
    }

    long offsetOf(long address) {
        if (address != 0 && !contains(latest, address)) {
            for (Data data : memories.values()) {
                MemorySegment segment = data.segment();
                if (segment != null && segment.isNative() && contains(segment, address)) {
                    latest = segment;
                }
            }
        }
        return contains(latest, address) ? address - latest.address() : 0;
    }

    private static boolean contains(MemorySegment segment, long address) {
        return address >= segment.address() && address < segment.address() + segment.byteSize();
    }
}
