package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.Executor;
import org.batonmpi.jit.DontInline;
import org.batonmpi.posix.memory.Memcpy;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;

/**
 * Copies payloads into the rings of one endpoint. The JVM's copy first fetches each cache line that it overwrites, here from
 * the reader's core. The C library's does not, which makes it up to three times as fast. Linking to that takes a while, so it
 * begins on another thread once enough has been copied to repay it.
 */
final class BulkCopier implements Runnable {
    /** Up to this size, the C library is no faster. */
    static final int MAX_PLAIN_BYTES = 4 << 10;

    static final long LINK_AFTER_BYTES = 32 << 20;

    private final Executor background;
    private long untilLinkingBytes = LINK_AFTER_BYTES;
    private volatile boolean linked;
    private long nativeBytes;

    BulkCopier(Executor background) {
        this.background = background;
    }

    /** Returns one that never leaves the JVM, for a ring that may meet a bus error. */
    static BulkCopier plain() {
        BulkCopier copier = new BulkCopier(Runnable::run);
        copier.untilLinkingBytes = 0;
        return copier;
    }

    /**
     * Copies to a place that lies within the ring.
     *
     * @throws DataException if the program's memory is gone
     */
    void copy(Data data, long offset, MemorySegment ring, long at, int length) {
        if (length <= MAX_PLAIN_BYTES || !tryNative(data, offset, ring, at, length)) {
            data.copyTo(offset, ring, at, length);
        }
    }

    @DontInline
    private boolean tryNative(Data data, long offset, MemorySegment ring, long at, int length) {
        MemorySegment source = data.segment();
        // Native memory may be a mapped file that has shrunk, and only the JVM's own copy survives the bus error.
        if (source == null || source.isNative()) {
            return false;
        }
        if (!linked) {
            count(length);
            return false;
        }
        Memcpy.copy(source.asSlice(offset, length), ring.address() + at);
        nativeBytes += length;
        return true;
    }

    @DontInline
    private void count(int length) {
        if (untilLinkingBytes > 0 && (untilLinkingBytes -= length) <= 0) {
            background.execute(this);
        }
    }

    /** Links to the C library. */
    @Override
    public void run() {
        if (Memcpy.class.getModule().isNativeAccessEnabled()) {
            // The first call links the call site, and must not be made with the engine's lock.
            Memcpy.copy(MemorySegment.ofArray(new byte[0]), 0);
            linked = true;
        }
    }

    /** Returns how many bytes the C library has copied. */
    long nativeBytes() {
        return nativeBytes;
    }
}
