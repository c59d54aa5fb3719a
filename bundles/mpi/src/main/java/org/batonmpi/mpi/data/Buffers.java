package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * Checks a buffer of the program against a count and a datatype, and presents it to the device. An offset is in
 * elements; a shift is in bytes and adds to it.
 */
public final class Buffers {
    private static final int RELAY_BYTES = 32 << 10;

    private Buffers() {}

    /** Returns the data to send. A {@link StagedData} one is a snapshot. */
    public static Data source(@Nullable Object buffer, long offset, long count, Type type, boolean blocking) {
        return open(asCharsIfMeant(buffer, offset, type), offset, 0, count, type, false, blocking);
    }

    /** Returns the data to receive into. A {@link StagedData} one must be finished. */
    public static Data sink(@Nullable Object buffer, long offset, long count, Type type, boolean blocking) {
        return open(asCharsIfMeant(buffer, offset, type), offset, 0, count, type, true, blocking);
    }

    /** Open MPI programs, after their originals in C, use an {@code int[]} as room for narrower integers. */
    private static @Nullable Object asCharsIfMeant(@Nullable Object buffer, long offset, Type type) {
        return (type == Type.CHAR || type == Type.SHORT) && offset == 0 && buffer instanceof int[] words
                ? MemorySegment.ofArray(words)
                : buffer;
    }

    /**
     * Returns the data to send or to receive into.
     *
     * @param blocking whether the calling thread stays in Baton's code for as long as the data is used
     */
    @DontInline
    public static Data open(
            @Nullable Object buffer, long offset, long shift, long count, Type type, boolean writes, boolean blocking) {
        ProgramBuffer memory = buffer == null ? null : ProgramBufferCache.of(buffer, count * type.size());
        if (buffer == null || memory == null || count <= 0 || type.isObject()) {
            return openUnusual(buffer, offset + shift, count, type, writes);
        }
        ElementKind kind = memory.kind;
        if (kind != null && kind != type.base() && kind != type.unit() && !isSeenAsBytes(kind, type)) {
            throw mismatch(memory.buffer, type);
        }
        if (writes && memory.readOnly) {
            throw new MPIException(ErrorClass.BUFFER, "cannot receive into a read-only buffer");
        }
        long origin = origin(memory, offset, shift, type);
        Data throughOriginal = Slices.reachesBack(type) ? Slices.open(buffer, origin, count, type, writes) : null;
        if (throughOriginal != null) {
            return throughOriginal;
        }
        checkBounds(memory.buffer, memory.bytes, origin, count, type);
        if (memory.closeable) {
            return openCloseable(memory, origin, count, type, blocking);
        }
        return type.isContiguous() ? memory : memory.view(type, origin);
    }

    /** Numbers and characters may travel as their bytes. A boolean has none that Java shows. */
    private static boolean isSeenAsBytes(ElementKind kind, Type type) {
        return type.sequence.kind == ElementKind.BYTE && kind != ElementKind.BOOLEAN;
    }

    @DontInline
    private static Data openUnusual(@Nullable Object buffer, long origin, long count, Type type, boolean writes) {
        if (count < 0) {
            throw new MPIException(ErrorClass.COUNT, "the count is negative: " + count);
        }
        if (count == 0 && !(writes && type.isObject() && buffer instanceof Object[])) {
            return Data.EMPTY;
        }
        if (buffer == null) {
            throw new MPIException(ErrorClass.BUFFER, "the buffer is null, but the count is " + count);
        }
        if (type.isObject()) {
            return ObjectData.open(buffer, origin, count, type, writes);
        }
        throw mismatch(buffer, type);
    }

    @DontInline
    private static Data openCloseable(ProgramBuffer memory, long origin, long count, Type type, boolean blocking) {
        MemorySegment segment = Objects.requireNonNull(memory.segment());
        if (!segment.scope().isAlive()) {
            throw new MPIException(ErrorClass.BUFFER, "the buffer's arena has been closed");
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new MPIException(ErrorClass.BUFFER, "the buffer is confined to another thread");
        }
        ProgramBuffer alias = memory.confined && blocking ? memory.unconfined() : null;
        ProgramBuffer usable = alias != null ? alias : memory;
        Data data = type.isContiguous() ? usable : usable.view(type, origin);
        return usable.confined ? ConfinedCopy.of(data, position(data, 0, origin, type), count * type.size()) : data;
    }

    /** Returns where the first item lies in data that was opened with this offset. */
    public static long position(Data data, long offset, Type type) {
        return position(data, offset, 0, type);
    }

    /** Returns where the first item lies in data that was opened with this offset and shift. */
    public static long position(Data data, long offset, long shift, Type type) {
        if (data instanceof ProgramBuffer memory) {
            return type.size() == 0 ? 0 : origin(memory, offset, shift, type) + type.trueLb();
        }
        return data instanceof NoncontiguousData typed
                ? typed.positionOf(origin(typed.memory, offset, shift, type))
                : 0;
    }

    /** Returns how many bytes data that was opened with this count has to send, or can receive. */
    public static long length(Data data, long count, Type type) {
        return type.isObject() && data instanceof StagedData staged ? staged.length() : count * type.size();
    }

    /** Returns the size of one element of a buffer; for a segment, 1. */
    public static int elementBytes(Object buffer) {
        ElementKind kind = buffer instanceof Buffer nio ? ProgramBuffer.kindOf(nio) : whole(buffer).kind;
        return kind == null ? 1 : kind.bytes();
    }

    /** Returns all of a primitive buffer, as bytes, for any thread to use at any time. */
    public static Data memory(Object buffer) {
        ProgramBuffer memory = whole(buffer);
        if (memory.confined || memory.readOnly) {
            throw new MPIException(ErrorClass.BUFFER, "the buffer must be neither read-only nor confined to a thread");
        }
        return memory;
    }

    /** Returns a buffer that Baton made for one use, and large enough, as items that start at {@code shift}. */
    public static Data ofFresh(Object array, long shift, Type type) {
        ProgramBuffer memory = Objects.requireNonNull(ProgramBuffer.wrap(array, true));
        return type.isContiguous() ? memory : new NoncontiguousData(memory, type, shift);
    }

    /** Returns what {@link #memory} gave as items of a noncontiguous type, the first of which lies at {@code shift}. */
    public static Data view(Data memory, long shift, Type type) {
        return ((ProgramBuffer) memory).view(type, shift);
    }

    /** Returns the array that data is, from its first element, if it has elements of 4 or 8 bytes and of this kind. */
    public static @Nullable Object arrayOf(Data data, ElementKind kind) {
        return data instanceof ProgramBuffer memory && memory.kind == kind && memory.start == 0 ? memory.array : null;
    }

    /** Returns the size of a primitive buffer in bytes. */
    public static long capacity(Object buffer) {
        return whole(buffer).bytes;
    }

    private static ProgramBuffer whole(Object buffer) {
        ProgramBuffer memory = ProgramBufferCache.of(buffer);
        if (memory == null) {
            throw mismatch(buffer, Type.BYTE);
        }
        return memory;
    }

    /** Returns a private copy, which starts at position zero. */
    public static Data snapshot(Data data, long position, long bytes) {
        MemorySegment copy = allocate(bytes);
        data.copyTo(position, copy, 0, bytes);
        return Data.of(copy);
    }

    /** Returns zeroed memory on the heap, of at least this size. */
    public static MemorySegment allocate(long bytes) {
        long words = Math.ceilDiv(bytes, Long.BYTES);
        try {
            return MemorySegment.ofArray(new long[(int) Math.min(words, Integer.MAX_VALUE)]);
        } catch (OutOfMemoryError e) {
            throw new MPIException(ErrorClass.NO_MEM, "the heap has no room for a copy of " + bytes + " bytes", e);
        }
    }

    /** Returns a little zeroed memory outside the heap, which suits elements of every size. */
    public static Data smallScratch(int bytes) {
        return ofFresh(ByteBuffer.allocateDirect(bytes), 0, Type.BYTE);
    }

    /** Copies as a message would. */
    @DontInline
    public static void copy(Data from, long position, Data to, long toPosition, long bytes) {
        if (!(bytes > 0
                && bytes <= WordData.FEW_BYTES
                && from instanceof ProgramBuffer source
                && to instanceof ProgramBuffer target
                && source.tryCopy(position, target, toPosition, (int) bytes))) {
            copyInBulk(from, position, to, toPosition, bytes);
        }
    }

    private static void copyInBulk(Data from, long position, Data to, long toPosition, long bytes) {
        MemorySegment source = from.segment();
        MemorySegment target = to.segment();
        if (target != null) {
            from.copyTo(position, target, toPosition, bytes);
            return;
        }
        to.expect(bytes);
        if (source != null) {
            to.copyFrom(toPosition, source, position, bytes);
            return;
        }
        MemorySegment relay = allocate(Math.min(bytes, RELAY_BYTES));
        for (long done = 0; done < bytes; done += RELAY_BYTES) {
            long piece = Math.min(RELAY_BYTES, bytes - done);
            from.copyTo(position + done, relay, 0, piece);
            to.copyFrom(toPosition + done, relay, 0, piece);
        }
    }

    private static long origin(ProgramBuffer memory, long offset, long shift, Type type) {
        if (offset == 0) {
            return shift;
        }
        if (offset < 0 || offset > memory.bytes) {
            throw outside(offset, memory);
        }
        return offset * (memory.kind != null ? memory.kind : type.unit()).bytes() + shift;
    }

    @DontInline
    private static MPIException outside(long offset, ProgramBuffer memory) {
        return new MPIException(ErrorClass.BUFFER, "offset " + offset + " is outside " + describe(memory.buffer));
    }

    static void checkBounds(Object buffer, long capacity, long origin, long count, Type type) {
        long size = type.size();
        // Below 2^31 each, neither the product nor the sum can overflow.
        if (type.isContiguous() && (count | size | origin | type.trueLb()) >>> 31 == 0) {
            if (origin + type.trueLb() + count * size <= capacity) {
                return;
            }
        }
        checkAnyBounds(buffer, capacity, origin, count, type);
    }

    @DontInline
    private static void checkAnyBounds(Object buffer, long capacity, long origin, long count, Type type) {
        long low;
        long high;
        try {
            if (Math.multiplyExact(count, type.size()) == 0) {
                return;
            }
            low = Math.addExact(origin, type.lowest(count));
            high = Math.addExact(origin, type.highest(count));
        } catch (ArithmeticException e) {
            throw new MPIException(ErrorClass.COUNT, count + " of " + type + " do not fit in " + describe(buffer), e);
        }
        if (low < 0 || high > capacity) {
            String unit = type.isObject() ? "elements " : "bytes ";
            throw new MPIException(
                    ErrorClass.BUFFER,
                    count + " of " + type + " need " + unit + low + " to " + high + ", but " + describe(buffer)
                            + " has " + capacity);
        }
    }

    @DontInline
    static MPIException mismatch(Object buffer, Type type) {
        return new MPIException(ErrorClass.TYPE, describe(buffer) + " cannot be used as " + type);
    }

    private static String describe(Object buffer) {
        if (buffer instanceof Buffer nio) {
            ElementKind kind = ProgramBuffer.kindOf(nio);
            return "the buffer of " + nio.capacity() + " " + (kind == null ? ElementKind.BYTE : kind).javaType() + "s";
        }
        if (buffer.getClass().isArray()) {
            return "the " + buffer.getClass().getSimpleName() + " of length "
                    + java.lang.reflect.Array.getLength(buffer);
        }
        return buffer instanceof MemorySegment
                ? "the segment"
                : "a " + buffer.getClass().getName();
    }
}
