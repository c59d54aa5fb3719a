package org.batonmpi.core.wire;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;

/** The payload of a control packet: a few 64-bit words, being written or just read. */
public final class Words {
    private static final int MAX_WORDS = 5;

    private final long[] words = new long[MAX_WORDS];
    private final Data data = Data.of(MemorySegment.ofArray(words));
    private int count;

    public Words clear() {
        count = 0;
        return this;
    }

    public Words add(long word) {
        words[count++] = word;
        return this;
    }

    /** Adds the three words of a region, moved on by an offset. */
    public Words add(SharedRegion region, long offset) {
        return add(region.owner()).add(region.key()).add(region.offset() + offset);
    }

    /** Takes the payload of a packet. */
    public Words read(MemorySegment payload, long offset, int length) {
        count = length / Long.BYTES;
        Packet.require(count <= MAX_WORDS && length % Long.BYTES == 0, "a control packet has a wrong length");
        data.copyFrom(0, payload, offset, length);
        return this;
    }

    /** Takes words out of an array. */
    Words read(long[] source, int from, int length) {
        System.arraycopy(source, from, words, 0, length);
        count = length;
        return this;
    }

    void copyTo(long[] target, int to) {
        System.arraycopy(words, 0, target, to, count);
    }

    public long get(int index) {
        Packet.require(index < count, "a control packet is too short");
        return words[index];
    }

    public Data data() {
        return data;
    }

    public int bytes() {
        return count * Long.BYTES;
    }
}
