package org.batonmpi.spi;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.jit.DontInline;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The bytes of a message, where the program keeps them.
 *
 * <p>Contiguous memory is a {@code Data} as it stands. A subclass presents anything else, such as a strided buffer, as
 * the packed bytes that travel. Calls take an offset and a length beside the {@code Data}, so one instance serves every
 * message from the same buffer.
 *
 * <p>Any thread may copy, one at a time, with the engine's lock held. So the memory must not be confined to a thread,
 * and a subclass must neither block nor run the program's code.
 */
@ConsumerType
public class Data {
    /** No bytes. */
    public static final Data EMPTY = new Data(MemorySegment.ofArray(new byte[0]), false, null);

    private final @Nullable MemorySegment segment;
    private final boolean stable;
    private final @Nullable SharedRegion shared;

    /**
     * Wraps contiguous memory.
     *
     * @param stable whether it is native memory that cannot be freed while this object is reachable
     * @param shared where other processes of this host can map the segment's first byte, if they can
     */
    public Data(MemorySegment segment, boolean stable, @Nullable SharedRegion shared) {
        this.segment = segment;
        this.stable = stable;
        this.shared = shared;
    }

    /** For subclasses, which override {@link #gather} to be sent and {@link #scatter} to be received into. */
    protected Data() {
        this.segment = null;
        this.stable = false;
        this.shared = null;
    }

    /** Wraps contiguous memory that no native library or peer may be handed. */
    public static Data of(MemorySegment segment) {
        return new Data(segment, false, null);
    }

    /** Returns the memory if it is contiguous. Its arena may close at any time unless it {@link #isStable}. */
    public final @Nullable MemorySegment segment() {
        return segment;
    }

    /** Tells whether a native library may keep the segment's address for as long as this object is reachable. */
    public final boolean isStable() {
        return stable;
    }

    /** Returns an object that lives as long as the program uses {@linkplain #isStable stable} memory, and keeps it from being freed. */
    public Object anchor() {
        return this;
    }

    /** Returns where peers on this host can map the segment, if they can. */
    public final @Nullable SharedRegion shared() {
        return shared;
    }

    /**
     * Copies bytes out, for sending. The same bytes may be asked for again.
     *
     * @throws DataException if the program's memory is gone
     */
    public final void copyTo(long position, MemorySegment target, long targetOffset, long length) {
        if (segment != null) {
            copy(segment, position, target, targetOffset, length);
        } else {
            convert(true, position, target, targetOffset, length);
        }
    }

    /**
     * Copies received bytes in.
     *
     * @throws DataException if the program's memory is gone
     */
    public final void copyFrom(long position, MemorySegment source, long sourceOffset, long length) {
        if (segment != null) {
            copy(source, sourceOffset, segment, position, length);
        } else {
            convert(false, position, source, sourceOffset, length);
        }
    }

    /** The JDK forces its copy into each caller, and it is large, so every copy of a message goes through this one. */
    @DontInline
    private static void copy(MemorySegment source, long from, MemorySegment target, long to, long length) {
        try {
            MemorySegment.copy(source, from, target, to, length);
        } catch (RuntimeException e) {
            throw new DataException(e);
        }
    }

    @DontInline
    private void convert(boolean gathers, long position, MemorySegment packed, long packedOffset, long length) {
        try {
            if (gathers) {
                gather(position, packed, packedOffset, length);
            } else {
                scatter(position, packed, packedOffset, length);
            }
        } catch (RuntimeException e) {
            throw new DataException(e);
        }
    }

    /**
     * Does {@link #copyTo} into a buffer in native order, if the subclass knows a quicker way than a segment's. Contiguous
     * data is asked only for one word or a few.
     *
     * @return false if nothing was copied
     */
    public boolean tryCopyTo(long position, ByteBuffer target, int index, int length) {
        return false;
    }

    /** The same for {@link #copyFrom}. */
    public boolean tryCopyFrom(long position, ByteBuffer source, int index, int length) {
        return false;
    }

    /**
     * Learns how many bytes a receive will get, before the first arrives. Called only where {@link #segment} is null.
     * It lets a receive of unknown size allocate; an exception fails the receive.
     */
    public void expect(long length) {}

    /** Packs {@code length} bytes, from {@code position} of the packed form, into the target. */
    protected void gather(long position, MemorySegment target, long targetOffset, long length) {
        throw new UnsupportedOperationException("this buffer can only be received into");
    }

    /**
     * Unpacks bytes. A message's pieces come once each and in order, and all but the last are a multiple of 64 bytes
     * long, so an implementation may combine them with what the buffer holds.
     */
    protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
        throw new UnsupportedOperationException("this buffer can only be sent");
    }
}
