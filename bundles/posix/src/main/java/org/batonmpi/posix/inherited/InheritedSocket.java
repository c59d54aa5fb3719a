package org.batonmpi.posix.inherited;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** Reads and writes a socket by its number. The JDK has no way to adopt one, and /proc cannot reopen it. */
@SuppressWarnings("restricted")
public final class InheritedSocket {
    private static final int EINTR = 4;
    private static final int MSG_NOSIGNAL = 0x4000;
    private static final MethodHandle RECV = transferCall("recv");
    private static final MethodHandle SEND = transferCall("send");

    private InheritedSocket() {}

    /** Waits for bytes, and returns how many came, or -1 at the end of the stream. */
    public static int read(int descriptor, byte[] into) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(into.length);
            int count = (int) transfer(RECV, descriptor, buffer, 0, arena);
            MemorySegment.copy(buffer, ValueLayout.JAVA_BYTE, 0, into, 0, count);
            return count == 0 ? -1 : count;
        }
    }

    /** Writes all the bytes. */
    public static void write(int descriptor, byte[] bytes) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment rest = arena.allocateFrom(ValueLayout.JAVA_BYTE, bytes);
            while (rest.byteSize() > 0) {
                rest = rest.asSlice(transfer(SEND, descriptor, rest, MSG_NOSIGNAL, arena));
            }
        }
    }

    private static long transfer(MethodHandle call, int descriptor, MemorySegment buffer, int flags, Arena arena)
            throws IOException {
        MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
        while (true) {
            long count;
            try {
                count = (long) call.invokeExact(state, descriptor, buffer, buffer.byteSize(), flags);
            } catch (Throwable e) {
                throw new IOException("cannot call the C library", e);
            }
            if (count >= 0) {
                return count;
            }
            int errno = state.get(ValueLayout.JAVA_INT, 0);
            if (errno != EINTR) {
                throw new IOException("descriptor " + descriptor + " failed with errno " + errno);
            }
        }
    }

    private static MethodHandle transferCall(String name) {
        Linker linker = Linker.nativeLinker();
        FunctionDescriptor signature = FunctionDescriptor.of(
                ValueLayout.JAVA_LONG,
                ValueLayout.JAVA_INT,
                ValueLayout.ADDRESS,
                ValueLayout.JAVA_LONG,
                ValueLayout.JAVA_INT);
        return linker.downcallHandle(
                linker.defaultLookup().findOrThrow(name), signature, Linker.Option.captureCallState("errno"));
    }
}
