package org.batonmpi.spi;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Native memory for copies of packets, which small payloads enter and leave word by word. The collector frees it. */
public final class Store extends Data {
    /** Up to this size, a payload is quicker to copy by words. */
    public static final int SMALL_BYTES = 40;

    private static final int ALIGNMENT = 64;

    private final ByteBuffer words;
    private final MemorySegment memory;

    /** Makes zeroed memory that starts at a cache line. */
    public Store(int bytes) {
        ByteBuffer padded = ByteBuffer.allocateDirect(bytes + ALIGNMENT - 1);
        this(padded.slice(-padded.alignmentOffset(0, ALIGNMENT) & (ALIGNMENT - 1), bytes));
    }

    private Store(ByteBuffer buffer) {
        MemorySegment segment = MemorySegment.ofBuffer(buffer);
        super(segment, buffer.isDirect(), null);
        words = buffer.order(ByteOrder.nativeOrder());
        memory = segment;
    }

    /** Makes a slower one on the heap, for when direct memory has run out. */
    public static Store onHeap(int bytes) {
        return new Store(ByteBuffer.allocate(bytes));
    }

    /** Returns all of it, in native order. */
    public ByteBuffer words() {
        return words;
    }

    /** Returns all of it. */
    public MemorySegment memory() {
        return memory;
    }

    /**
     * Copies a payload in.
     *
     * @throws DataException if the program's memory is gone
     */
    public void put(int index, Data payload, long offset, int length) {
        if (length != 0 && (length > SMALL_BYTES || !payload.tryCopyTo(offset, words, index, length))) {
            payload.copyTo(offset, memory, index, length);
        }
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
