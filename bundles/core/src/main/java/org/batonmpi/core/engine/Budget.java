package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.device.Device;

/** The memory for messages that no receive has matched: hands out buffers, and counts what they cost. */
final class Budget {
    /** What a queued message costs beside its buffer. */
    static final int MESSAGE_BYTES = 192;

    private static final int SMALLEST_SHIFT = 4;
    private static final int SPARE_BYTES_PER_SIZE = 1 << 20;
    private static final int SPARE_BUFFERS_PER_SIZE = 4096;

    private final long limit;
    private final List<Pool<MemorySegment>> pools = new ArrayList<>();
    private long used;

    Budget(long limit) {
        this.limit = limit;
        for (int bytes = 1 << SMALLEST_SHIFT; bytes <= Device.BUFFERED_BYTES; bytes *= 2) {
            pools.add(new Pool<>(Math.min(SPARE_BYTES_PER_SIZE / bytes, SPARE_BUFFERS_PER_SIZE)));
        }
    }

    boolean hasRoom() {
        return used < limit;
    }

    long used() {
        return used;
    }

    /** Returns a buffer for up to {@link Device#BUFFERED_BYTES}, room or not: credit bounds the excess. */
    MemorySegment take(long bytes) {
        int size = sizeClass(bytes);
        MemorySegment buffer = pools.get(size).take();
        if (buffer == null) {
            buffer = MemorySegment.ofArray(new long[(1 << SMALLEST_SHIFT << size) / Long.BYTES]);
        }
        used += MESSAGE_BYTES + buffer.byteSize();
        return buffer;
    }

    void give(MemorySegment buffer) {
        used -= MESSAGE_BYTES + buffer.byteSize();
        pools.get(sizeClass(buffer.byteSize())).give(buffer);
    }

    private static int sizeClass(long bytes) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.max(bytes - 1, 0) >>> SMALLEST_SHIFT);
    }
}
