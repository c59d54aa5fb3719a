package org.batonmpi.posix.memory;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** The C library's {@code memcpy}. Initialising this class takes tens of milliseconds, and needs native access. */
@SuppressWarnings("restricted")
public final class Memcpy {
    private static final MethodHandle MEMCPY = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().findOrThrow("memcpy"),
                    FunctionDescriptor.ofVoid(ValueLayout.JAVA_LONG, ValueLayout.ADDRESS, ValueLayout.JAVA_LONG),
                    Linker.Option.critical(true));

    private Memcpy() {}

    /**
     * Copies a whole segment, which may be on the heap. The collector waits meanwhile, so it should be short.
     *
     * @param target the address of as many bytes, which the caller keeps mapped
     */
    public static void copy(MemorySegment source, long target) {
        try {
            MEMCPY.invokeExact(target, source, source.byteSize());
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }
}
