package org.batonmpi.provider.software.portals;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Store;

/** One word followed by some bytes, which a link gathers straight into its buffer. */
final class PrefixedData extends Data {
    private final MemorySegment prefix = MemorySegment.ofArray(new byte[Long.BYTES]);
    private long word;
    private Data body = Data.EMPTY;
    private long bodyOffset;

    void set(long word, Data body, long bodyOffset) {
        this.word = word;
        this.bodyOffset = bodyOffset;
        if (this.body != body) {
            this.body = body;
        }
    }

    @Override
    public boolean tryCopyTo(long position, ByteBuffer target, int index, int length) {
        int rest = length - Long.BYTES;
        if (position != 0
                || rest < 0
                || rest > Store.SMALL_BYTES
                || (rest != 0 && !body.tryCopyTo(bodyOffset, target, index + Long.BYTES, rest))) {
            return false;
        }
        target.putLong(index, target.order() == PortalsFrame.WORD.order() ? word : Long.reverseBytes(word));
        return true;
    }

    @Override
    protected void gather(long position, MemorySegment target, long targetOffset, long length) {
        long ofWord = Math.min(Math.max(Long.BYTES - position, 0), length);
        if (ofWord == Long.BYTES) {
            target.set(PortalsFrame.WORD, targetOffset, word);
        } else if (ofWord > 0) {
            prefix.set(PortalsFrame.WORD, 0, word);
            MemorySegment.copy(prefix, position, target, targetOffset, ofWord);
        }
        if (length > ofWord) {
            body.copyTo(bodyOffset + position + ofWord - Long.BYTES, target, targetOffset + ofWord, length - ofWord);
        }
    }
}
