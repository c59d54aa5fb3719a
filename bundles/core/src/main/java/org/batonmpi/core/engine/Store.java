package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.batonmpi.spi.Data;

/** Native memory of the core's own, which small payloads leave word by word. The collector frees it. */
final class Store extends Data {
    static final Store NONE = new Store(0);

    final ByteBuffer words;
    final MemorySegment memory;

    Store(int bytes) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
        MemorySegment segment = MemorySegment.ofBuffer(buffer);
        super(segment, false, null);
        words = buffer;
        memory = segment;
    }

    @Override
    public boolean tryCopyTo(long position, ByteBuffer target, int index, int length) {
        if (length % Long.BYTES != 0) {
            return false;
        }
        for (int done = 0; done < length; done += Long.BYTES) {
            target.putLong(index + done, words.getLong((int) position + done));
        }
        return true;
    }
}
