package org.batonmpi.mpi.data;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.jspecify.annotations.Nullable;

/** All of one buffer of the program, with what has to be known to check a call against it. */
// A pattern switch would bootstrap method handles on the way to the first message.
@SuppressWarnings("IfChainToSwitch")
sealed class ProgramBuffer extends WordData {
    private static final int VIEWS = 16;

    final Object buffer;
    final long bytes;

    /** The kind of element that datatypes must have, or null if any will do. */
    final @Nullable ElementKind kind;

    final boolean readOnly;

    /** Whether only one thread may touch it. */
    final boolean confined;

    /** Whether it serves more than one small message. */
    private final boolean lasting;

    private @Nullable ProgramBuffer unconfined;
    private @Nullable NoncontiguousData @Nullable [] views;

    private ProgramBuffer(
            Object buffer,
            MemorySegment segment,
            @Nullable ByteBuffer direct,
            @Nullable ElementKind kind,
            boolean lasting) {
        boolean closeable = segment.isNative() && Scopes.isCloseable(segment.scope());
        boolean stable = segment.isNative() && !closeable;
        super(segment, direct, stable, stable && lasting ? SharedBuffers.regionOf(segment) : null, closeable);
        this.buffer = buffer;
        this.bytes = segment.byteSize();
        this.kind = kind;
        this.readOnly = segment.isReadOnly();
        this.confined = closeable && !segment.isAccessibleBy(Scopes.STRANGER);
        this.lasting = lasting;
    }

    private ProgramBuffer(Object array, MemorySegment segment, ElementKind kind, int length, boolean lasting) {
        super(segment, array, kind.bytes());
        this.buffer = array;
        this.bytes = (long) length * kind.bytes();
        this.kind = kind;
        this.readOnly = false;
        this.confined = false;
        this.lasting = lasting;
    }

    private ProgramBuffer(ProgramBuffer confined, MemorySegment alias) {
        super(alias, null, false, null, false);
        this.buffer = confined.buffer;
        this.bytes = confined.bytes;
        this.kind = null;
        this.readOnly = confined.readOnly;
        this.confined = false;
        this.lasting = confined.lasting;
    }

    private ProgramBuffer(boolean[] array) {
        this.buffer = array;
        this.bytes = array.length;
        this.kind = ElementKind.BOOLEAN;
        this.readOnly = false;
        this.confined = false;
        this.lasting = true;
    }

    /**
     * Returns null if it is no kind of primitive buffer.
     *
     * @param lasting false if it is for one small message, which gains nothing from shared memory or from kept views
     */
    @DontInline
    static @Nullable ProgramBuffer wrap(Object buffer, boolean lasting) {
        if (buffer instanceof double[] array) {
            return new ProgramBuffer(array, MemorySegment.ofArray(array), ElementKind.DOUBLE, array.length, lasting);
        } else if (buffer instanceof int[] array) {
            return new ProgramBuffer(array, MemorySegment.ofArray(array), ElementKind.INT, array.length, lasting);
        }
        return buffer instanceof Buffer nio ? wrapBuffer(nio, lasting) : wrapOther(buffer, lasting);
    }

    @DontInline
    private static ProgramBuffer wrapBuffer(Buffer nio, boolean lasting) {
        Buffer whole = nio.duplicate().clear();
        ByteBuffer direct = whole instanceof ByteBuffer own && own.isDirect() ? own : null;
        return new ProgramBuffer(
                nio, MemorySegment.ofBuffer(whole), direct, nio.isDirect() ? null : kindOf(nio), lasting);
    }

    @DontInline
    private static @Nullable ProgramBuffer wrapOther(Object buffer, boolean lasting) {
        if (buffer instanceof long[] array) {
            return new ProgramBuffer(array, MemorySegment.ofArray(array), ElementKind.LONG, array.length, lasting);
        } else if (buffer instanceof float[] array) {
            return new ProgramBuffer(array, MemorySegment.ofArray(array), ElementKind.FLOAT, array.length, lasting);
        } else if (buffer instanceof char[] array) {
            return new ProgramBuffer(array, MemorySegment.ofArray(array), ElementKind.CHAR, array.length, lasting);
        } else if (buffer instanceof short[] array) {
            return new ProgramBuffer(array, MemorySegment.ofArray(array), ElementKind.SHORT, array.length, lasting);
        } else if (buffer instanceof byte[] array) {
            return new ProgramBuffer(array, MemorySegment.ofArray(array), null, ElementKind.BYTE, lasting);
        } else if (buffer instanceof boolean[] array) {
            return Booleans.over(array);
        }
        return buffer instanceof MemorySegment segment ? new ProgramBuffer(buffer, segment, null, null, lasting) : null;
    }

    @Override
    public Object anchor() {
        return buffer;
    }

    /** Tells whether it is exactly this memory, with the same lifetime. The scope of heap memory stands for its array. */
    boolean covers(MemorySegment.Scope scope, long address, long length) {
        MemorySegment own = Objects.requireNonNull(segment());
        return address == own.address() && length == bytes && scope.equals(own.scope());
    }

    /** Returns the kind of a typed buffer's elements, or null for a buffer of bytes. */
    static @Nullable ElementKind kindOf(Buffer buffer) {
        if (buffer instanceof DoubleBuffer) {
            return ElementKind.DOUBLE;
        } else if (buffer instanceof IntBuffer) {
            return ElementKind.INT;
        } else if (buffer instanceof LongBuffer) {
            return ElementKind.LONG;
        } else if (buffer instanceof FloatBuffer) {
            return ElementKind.FLOAT;
        } else if (buffer instanceof ShortBuffer) {
            return ElementKind.SHORT;
        }
        return buffer instanceof CharBuffer ? ElementKind.CHAR : null;
    }

    /**
     * Returns confined memory in a form that any thread may touch, or null if native access is denied. Only the owner
     * can free it, so that is safe for as long as the owner is blocked in a call that runs none of its code.
     */
    @SuppressWarnings("restricted")
    @Nullable
    ProgramBuffer unconfined() {
        if (unconfined == null && ProgramBuffer.class.getModule().isNativeAccessEnabled()) {
            long address = Objects.requireNonNull(segment()).address();
            unconfined =
                    new ProgramBuffer(this, MemorySegment.ofAddress(address).reinterpret(bytes));
        }
        return unconfined;
    }

    /** Returns this memory as an array of a noncontiguous type that has an item at {@code origin}. */
    NoncontiguousData view(Type type, long origin) {
        long first = type.extent() > 0 ? Math.floorMod(origin, type.extent()) : origin;
        if (first > origin) {
            first = origin;
        }
        return lasting ? keptView(type, first) : new NoncontiguousData(this, type, first);
    }

    @DontInline
    private NoncontiguousData keptView(Type type, long first) {
        @Nullable NoncontiguousData[] known = views;
        if (known == null) {
            known = new NoncontiguousData[VIEWS];
            views = known;
        }
        int hash = ((System.identityHashCode(type) + Long.hashCode(first)) * 0x9E3779B9) >>> 24;
        int free = hash % VIEWS;
        for (int i = 0; i < VIEWS; i++) {
            int slot = (hash + i) % VIEWS;
            NoncontiguousData view = known[slot];
            if (view == null) {
                free = slot;
                break;
            }
            if (view.type == type && view.origin == first) {
                return view;
            }
        }
        NoncontiguousData view = new NoncontiguousData(this, type, first);
        known[free] = view;
        return view;
    }

    /** Tells the arenas that a program can close from those that only the collector frees. */
    private static final class Scopes {
        static final Thread STRANGER = new Thread(null, null, "baton-never-started", 0, false);
        private static final Class<?> GLOBAL = Arena.global().scope().getClass();
        private static final Class<?> AUTOMATIC = Arena.ofAuto().scope().getClass();
        private static final Class<?> BUFFER =
                MemorySegment.ofBuffer(ByteBuffer.allocateDirect(0)).scope().getClass();

        static boolean isCloseable(MemorySegment.Scope scope) {
            Class<?> type = scope.getClass();
            return type != BUFFER && type != AUTOMATIC && type != GLOBAL;
        }
    }

    /** The one kind of array that no segment can wrap. */
    private static final class Booleans extends ProgramBuffer {
        private final boolean[] values;

        private Booleans(boolean[] array) {
            super(array);
            this.values = array;
        }

        static ProgramBuffer over(boolean[] array) {
            return new Booleans(array);
        }

        @Override
        protected void gather(long position, MemorySegment target, long targetOffset, long length) {
            for (int i = 0; i < length; i++) {
                target.set(ValueLayout.JAVA_BOOLEAN, targetOffset + i, values[(int) position + i]);
            }
        }

        @Override
        protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
            for (int i = 0; i < length; i++) {
                values[(int) position + i] = source.get(ValueLayout.JAVA_BYTE, sourceOffset + i) != 0;
            }
        }
    }
}
