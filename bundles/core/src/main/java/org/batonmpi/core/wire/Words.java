package org.batonmpi.core.wire;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.Store;
import org.jspecify.annotations.Nullable;

/** The payload of a control packet: a few 64-bit words, being written or just read. */
public final class Words {
    private static final int MAX_BYTES = 5 * Long.BYTES;

    private final Store store = new Store(MAX_BYTES);
    private int bytes;

    public Words clear() {
        bytes = 0;
        return this;
    }

    public Words add(long word) {
        store.words().putLong(bytes, word);
        bytes += Long.BYTES;
        return this;
    }

    /** Adds the three words of a region, moved on by an offset. */
    public Words add(SharedRegion region, long offset) {
        return add(region.owner()).add(region.key()).add(region.offset() + offset);
    }

    /** Takes the payload of a packet, through a view of its segment if there is one. */
    public Words read(MemorySegment payload, @Nullable ByteBuffer view, long offset, int length) {
        Packet.require(length <= MAX_BYTES && length % Long.BYTES == 0, "a control packet has a wrong length");
        if (view == null) {
            MemorySegment.copy(payload, offset, store.memory(), 0, length);
        }
        for (int done = 0; view != null && done < length; done += Long.BYTES) {
            store.words().putLong(done, view.getLong((int) offset + done));
        }
        bytes = length;
        return this;
    }

    public long get(int index) {
        Packet.require(index * Long.BYTES < bytes, "a control packet is too short");
        return store.words().getLong(index * Long.BYTES);
    }

    public Data data() {
        return store;
    }

    public int bytes() {
        return bytes;
    }
}
