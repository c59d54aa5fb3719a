package org.batonmpi.core.message;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batonmpi.core.stream.Credit;
import org.batonmpi.core.stream.InStream;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.core.util.Pool;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;

/** The memory for messages that no receive has matched: hands out buffers, and counts what they cost. */
final class UnexpectedBudget {
    /** What a payload costs beside its buffer while it is being fetched. */
    private static final int TRANSFER_BYTES = 320;

    private static final int SMALLEST_SHIFT = 4;
    private static final int SPARE_BYTES_PER_SIZE = 1 << 20;
    private static final int SPARE_BUFFERS_PER_SIZE = 4096;

    private final Allocator allocator;
    private final long limitBytes;
    private final List<Pool<Data>> pools = new ArrayList<>();

    /** The streams whose credit is being kept back. */
    private final ArrayDeque<InStream> starved = new ArrayDeque<>();

    private long usedBytes;
    private long creditStops;

    UnexpectedBudget(long limitBytes, Allocator allocator) {
        this.allocator = allocator;
        this.limitBytes = limitBytes;
        for (int bytes = 1 << SMALLEST_SHIFT; bytes <= Device.BUFFERED_BYTES; bytes *= 2) {
            pools.add(new Pool<>(Math.min(SPARE_BYTES_PER_SIZE / bytes, SPARE_BUFFERS_PER_SIZE)));
        }
    }

    boolean hasRoom() {
        return usedBytes < limitBytes;
    }

    /** Keeps back the credit of a stream's last message, if there is no room for it, until there is room again. */
    void restrain(InStream stream, long length) {
        if (!hasRoom() && stream.withhold(length)) {
            starved.add(stream);
            creditStops++;
        }
    }

    /** Returns a buffer for up to {@link Device#BUFFERED_BYTES}, room or not: credit bounds the excess. */
    Data take(long length) {
        int size = sizeClass(length);
        int bytes = 1 << SMALLEST_SHIFT << size;
        Data spare = pools.get(size).take();
        Data buffer = spare != null ? spare : Data.of(MemorySegment.ofArray(allocator.newWords(bytes / Long.BYTES)));
        usedBytes += Credit.MESSAGE_BYTES + bytes;
        return buffer;
    }

    void give(Data buffer, long length) {
        int size = sizeClass(length);
        usedBytes -= Credit.MESSAGE_BYTES + (1 << SMALLEST_SHIFT << size);
        pools.get(size).give(buffer);
        if (!starved.isEmpty()) {
            feedStarved();
        }
    }

    void onFetchStarted() {
        usedBytes += TRANSFER_BYTES;
    }

    void onFetchEnded() {
        usedBytes -= TRANSFER_BYTES;
        feedStarved();
    }

    @DontInline
    private void feedStarved() {
        while (!starved.isEmpty() && hasRoom()) {
            starved.remove().releaseWithheld();
        }
    }

    private static int sizeClass(long length) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.max(length - 1, 0) >>> SMALLEST_SHIFT);
    }

    void count(Map<String, Long> counters) {
        counters.put("unexpected.bytes", usedBytes);
        counters.put("credit.stops", creditStops);
    }
}
