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
import org.batonmpi.mpi.memory.SharedBuffers;
import org.jspecify.annotations.Nullable;

/** All of one buffer of the program, with what has to be known to check a call against it. */
// A pattern switch would bootstrap method handles on the way to the first message.
@SuppressWarnings("IfChainToSwitch")
sealed class Memory extends Words {
    private static final int VIEWS = 16;

    final Object buffer;
    final long bytes;

    /** The kind of element that datatypes must have, or null if any will do. */
    final @Nullable Basic kind;

    final boolean readOnly;

    /** Whether only one thread may touch it. */
    final boolean confined;

    private @Nullable Memory unconfined;
    private @Nullable Typed @Nullable [] views;

    private Memory(Object buffer, MemorySegment segment, @Nullable ByteBuffer direct, @Nullable Basic kind) {
        boolean closeable = segment.isNative() && Scopes.isCloseable(segment.scope());
        boolean stable = segment.isNative() && !closeable;
        super(segment, direct, stable, stable ? SharedBuffers.regionOf(segment) : null, closeable);
        this.buffer = buffer;
        this.bytes = segment.byteSize();
        this.kind = kind;
        this.readOnly = segment.isReadOnly();
        this.confined = closeable && !segment.isAccessibleBy(Scopes.STRANGER);
    }

    private Memory(Memory confined, MemorySegment alias) {
        super(alias, null, false, null, false);
        this.buffer = confined.buffer;
        this.bytes = confined.bytes;
        this.kind = null;
        this.readOnly = confined.readOnly;
        this.confined = false;
    }

    private Memory(boolean[] array) {
        this.buffer = array;
        this.bytes = array.length;
        this.kind = Basic.BOOLEAN;
        this.readOnly = false;
        this.confined = false;
    }

    /** Returns null if it is no kind of primitive buffer. */
    static @Nullable Memory wrap(Object buffer) {
        if (buffer instanceof Buffer nio) {
            Buffer whole = nio.duplicate().clear();
            ByteBuffer direct = whole instanceof ByteBuffer own && own.isDirect() ? own : null;
            return new Memory(buffer, MemorySegment.ofBuffer(whole), direct, nio.isDirect() ? null : kindOf(nio));
        } else if (buffer instanceof byte[] array) {
            return wrap(buffer, MemorySegment.ofArray(array), Basic.BYTE);
        } else if (buffer instanceof int[] array) {
            return wrap(buffer, MemorySegment.ofArray(array), Basic.INT);
        } else if (buffer instanceof long[] array) {
            return wrap(buffer, MemorySegment.ofArray(array), Basic.LONG);
        } else if (buffer instanceof double[] array) {
            return wrap(buffer, MemorySegment.ofArray(array), Basic.DOUBLE);
        } else if (buffer instanceof float[] array) {
            return wrap(buffer, MemorySegment.ofArray(array), Basic.FLOAT);
        } else if (buffer instanceof char[] array) {
            return wrap(buffer, MemorySegment.ofArray(array), Basic.CHAR);
        } else if (buffer instanceof short[] array) {
            return wrap(buffer, MemorySegment.ofArray(array), Basic.SHORT);
        } else if (buffer instanceof boolean[] array) {
            return Booleans.over(array);
        }
        return buffer instanceof MemorySegment segment ? wrap(buffer, segment, null) : null;
    }

    private static Memory wrap(Object buffer, MemorySegment segment, @Nullable Basic kind) {
        return new Memory(buffer, segment, null, kind);
    }

    /** Returns the kind of a typed buffer's elements, or null for a buffer of bytes. */
    static @Nullable Basic kindOf(Buffer buffer) {
        if (buffer instanceof DoubleBuffer) {
            return Basic.DOUBLE;
        } else if (buffer instanceof IntBuffer) {
            return Basic.INT;
        } else if (buffer instanceof LongBuffer) {
            return Basic.LONG;
        } else if (buffer instanceof FloatBuffer) {
            return Basic.FLOAT;
        } else if (buffer instanceof ShortBuffer) {
            return Basic.SHORT;
        }
        return buffer instanceof CharBuffer ? Basic.CHAR : null;
    }

    /**
     * Returns confined memory in a form that any thread may touch, or null if native access is denied. Only the owner
     * can free it, so that is safe for as long as the owner is blocked in a call that runs none of its code.
     */
    @SuppressWarnings("restricted")
    @Nullable
    Memory unconfined() {
        if (unconfined == null && Memory.class.getModule().isNativeAccessEnabled()) {
            long address = Objects.requireNonNull(segment()).address();
            unconfined = new Memory(this, MemorySegment.ofAddress(address).reinterpret(bytes));
        }
        return unconfined;
    }

    /** Returns this memory as an array of a noncontiguous type that has an item at {@code origin}. */
    Typed view(Type type, long origin) {
        long first = type.extent() > 0 ? Math.floorMod(origin, type.extent()) : origin;
        if (first > origin) {
            first = origin;
        }
        @Nullable Typed[] known = views;
        if (known == null) {
            known = new Typed[VIEWS];
            views = known;
        }
        int hash = ((System.identityHashCode(type) + Long.hashCode(first)) * 0x9E3779B9) >>> 24;
        int free = hash % VIEWS;
        for (int i = 0; i < VIEWS; i++) {
            int slot = (hash + i) % VIEWS;
            Typed view = known[slot];
            if (view == null) {
                free = slot;
                break;
            }
            if (view.type == type && view.origin == first) {
                return view;
            }
        }
        Typed view = new Typed(this, type, first);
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
    private static final class Booleans extends Memory {
        private final boolean[] values;

        private Booleans(boolean[] array) {
            super(array);
            this.values = array;
        }

        static Memory over(boolean[] array) {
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
