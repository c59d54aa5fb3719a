package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;

/** The payload of a control packet: a few 64-bit words, being written or just read. */
final class Words {
    private static final int CAPACITY = 5;

    private final long[] words = new long[CAPACITY];
    private final MemorySegment segment = MemorySegment.ofArray(words);
    private final Data data = Data.of(segment);
    private int count;

    Words clear() {
        count = 0;
        return this;
    }

    Words add(long word) {
        words[count++] = word;
        return this;
    }

    /** Adds the three words of a region, moved on by an offset. */
    Words add(SharedRegion region, long offset) {
        return add((long) region.descriptor() << 32 | region.pid())
                .add(region.key())
                .add(region.offset() + offset);
    }

    Words read(MemorySegment payload, long offset, int length) {
        Packet.require(length <= CAPACITY * Long.BYTES, "a control packet is too long");
        MemorySegment.copy(payload, offset, segment, 0, length);
        count = length / Long.BYTES;
        return this;
    }

    long get(int index) {
        Packet.require(index < count, "a control packet is too short");
        return words[index];
    }

    Data data() {
        return data;
    }

    int bytes() {
        return count * Long.BYTES;
    }
}
