package org.batonmpi.mpi.rma;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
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
    private final IdentityHashMap<Object, Region> byBuffer = new IdentityHashMap<>();

    /** The free places before, between and after the regions. Some are empty. */
    private final TreeSet<Gap> gaps = new TreeSet<>();

    private final @Nullable Region fixed;

    /** The smallest comes first. */
    private record Gap(long start, long end) implements Comparable<Gap> {
        @Override
        public int compareTo(Gap other) {
            int bySize = Long.compare(end - start, other.end - other.start);
            return bySize != 0 ? bySize : Long.compare(start, other.start);
        }
    }

    /** So many bytes of a buffer, from its start, which lie at a place in the window. */
    record Region(Object buffer, Data memory, long place, long bytes) {}

    /** Makes those of a window with this memory, or of a dynamic one. */
    Regions(@Nullable Region fixed) {
        this.fixed = fixed;
        gaps.add(new Gap(0, Long.MAX_VALUE));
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

    /** Gives the buffer a place in the smallest gap that has room. */
    synchronized void attach(Object buffer, long bytes) {
        checkDynamic();
        if (byBuffer.containsKey(buffer)) {
            throw new MPIException(ErrorClass.RMA_ATTACH, "the buffer is attached already");
        }
        Gap gap = Objects.requireNonNull(gaps.ceiling(new Gap(0, spanOf(bytes))));
        Region region = new Region(buffer, Buffers.memory(buffer), gap.start, bytes);
        gaps.remove(gap);
        gaps.add(new Gap(endOf(region), gap.end));
        byBuffer.put(buffer, region);
        attached.put(region.place, region);
    }

    synchronized void detach(Object buffer) {
        Region region = Objects.requireNonNull(attached.remove(placeOf(buffer)));
        byBuffer.remove(buffer);
        Map.Entry<Long, Region> before = attached.lowerEntry(region.place);
        Long after = attached.higherKey(region.place);
        Gap merged = new Gap(before == null ? 0 : endOf(before.getValue()), after == null ? Long.MAX_VALUE : after);
        gaps.remove(new Gap(merged.start, region.place));
        gaps.remove(new Gap(endOf(region), merged.end));
        gaps.add(merged);
    }

    synchronized long placeOf(Object buffer) {
        checkDynamic();
        Region region = byBuffer.get(buffer);
        if (region == null) {
            throw new MPIException(ErrorClass.BASE, "the buffer is not attached to the window");
        }
        return region.place;
    }

    private static long spanOf(long bytes) {
        return (bytes / SPACING + 1) * SPACING;
    }

    private static long endOf(Region region) {
        return region.place + spanOf(region.bytes);
    }

    private void checkDynamic() {
        if (fixed != null) {
            throw new MPIException(ErrorClass.RMA_FLAVOR, "memory can be attached only to a dynamic window");
        }
    }
}
