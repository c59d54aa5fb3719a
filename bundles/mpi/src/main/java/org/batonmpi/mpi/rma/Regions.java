package org.batonmpi.mpi.rma;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import mpi.MPIException;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** The memory of this rank's window, by place. Any thread may look while another attaches. */
final class Regions {
    /** Attached memory starts at a multiple of this, and a gap follows it, so that an overrun is refused. */
    private static final int SPACING = 64;

    private final ConcurrentSkipListMap<Long, Region> attached = new ConcurrentSkipListMap<>();
    private final @Nullable Region fixed;

    /** So many bytes of a buffer, from its start, which lie at a place in the window. */
    record Region(Object buffer, Data memory, long place, long bytes) {}

    /** Makes those of a window with this memory, or of a dynamic one. */
    Regions(@Nullable Region fixed) {
        this.fixed = fixed;
    }

    /** Returns the region that holds all of a run, or throws. */
    Region find(long place, long bytes) {
        Region region = fixed;
        if (region == null) {
            Map.Entry<Long, Region> entry = attached.floorEntry(place);
            region = entry == null ? null : entry.getValue();
        }
        if (region == null || place < 0 || place - region.place > region.bytes - bytes) {
            throw new IndexOutOfBoundsException(place);
        }
        return region;
    }

    /** Gives the buffer the first free place. */
    synchronized void attach(Object buffer, long bytes) {
        checkDynamic();
        if (search(buffer) != null) {
            throw new MPIException(ErrorClass.RMA_ATTACH, "the buffer is attached already");
        }
        long place = 0;
        for (Region region : attached.values()) {
            if (place + bytes < region.place) {
                break;
            }
            place = ((region.place + region.bytes) / SPACING + 1) * SPACING;
        }
        attached.put(place, new Region(buffer, Buffers.memory(buffer), place, bytes));
    }

    synchronized void detach(Object buffer) {
        attached.remove(placeOf(buffer));
    }

    long placeOf(Object buffer) {
        checkDynamic();
        Region region = search(buffer);
        if (region == null) {
            throw new MPIException(ErrorClass.BASE, "the buffer is not attached to the window");
        }
        return region.place;
    }

    private @Nullable Region search(Object buffer) {
        for (Region region : attached.values()) {
            if (region.buffer == buffer) {
                return region;
            }
        }
        return null;
    }

    private void checkDynamic() {
        if (fixed != null) {
            throw new MPIException(ErrorClass.RMA_FLAVOR, "memory can be attached only to a dynamic window");
        }
    }
}
