package org.batonmpi.posix.library;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls C functions whose arguments are integers and pointers, and reads and writes memory by address. Nothing is
 * checked or allocated.
 *
 * <p>The 64-bit Linux calling conventions pass every such argument in a word and ignore spare ones, so two method
 * handles serve every function. The caller narrows the result to the function's own type.
 */
@SuppressWarnings("restricted")
public final class Native {
    /** All of the address space: an offset is an address. */
    public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final MethodHandle SIX = Linker.nativeLinker().downcallHandle(signature(6));
    private static final MethodHandle NINE = Linker.nativeLinker().downcallHandle(signature(9));

    private Native() {}

    /** Describes a function that takes this many words and returns one. */
    public static FunctionDescriptor signature(int words) {
        MemoryLayout[] arguments = new MemoryLayout[words];
        Arrays.fill(arguments, ValueLayout.JAVA_LONG);
        return FunctionDescriptor.of(ValueLayout.JAVA_LONG, arguments);
    }

    /** Calls a function of one argument or none. */
    public static long call(long function, long a) {
        return call(function, a, 0, 0, 0, 0, 0);
    }

    /** Calls a function of two or three arguments. */
    public static long call(long function, long a, long b, long c) {
        return call(function, a, b, c, 0, 0, 0);
    }

    /** Calls a function of up to six arguments. */
    public static long call(long function, long a, long b, long c, long d, long e, long f) {
        try {
            return (long) SIX.invokeExact(MemorySegment.ofAddress(function), a, b, c, d, e, f);
        } catch (Throwable t) {
            throw new IllegalStateException("a native call failed", t);
        }
    }

    /** Calls a function of up to nine arguments. */
    public static long call(long function, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
        try {
            return (long) NINE.invokeExact(MemorySegment.ofAddress(function), a, b, c, d, e, f, g, h, i);
        } catch (Throwable t) {
            throw new IllegalStateException("a native call failed", t);
        }
    }

    /** Reads a pointer or a 64-bit integer. */
    public static long word(long address) {
        return MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, address);
    }

    /** Writes a pointer or a 64-bit integer. */
    public static void setWord(long address, long value) {
        MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, address, value);
    }

    /** Reads an {@code int}. */
    public static int integer(long address) {
        return MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, address);
    }

    /** Writes an {@code int}. */
    public static void setInteger(long address, int value) {
        MEMORY.set(ValueLayout.JAVA_INT_UNALIGNED, address, value);
    }

    /** Copies bytes out. */
    public static byte[] bytes(long address, long length) {
        return MEMORY.asSlice(address, length).toArray(ValueLayout.JAVA_BYTE);
    }

    /** Reads a C string. */
    public static String string(long address) {
        return MEMORY.getString(address);
    }

    /** Returns the address of a function of the C library. */
    public static long libc(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name).address();
    }

    /** Sets a variable of the environment that C code sees. */
    public static void setenv(String name, String value, boolean overwrite) {
        try (Arena arena = Arena.ofConfined()) {
            long nameAddress = arena.allocateFrom(name).address();
            call(libc("setenv"), nameAddress, arena.allocateFrom(value).address(), overwrite ? 1 : 0);
        }
    }
}
