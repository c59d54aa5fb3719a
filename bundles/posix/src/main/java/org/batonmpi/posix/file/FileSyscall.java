package org.batonmpi.posix.file;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.batonmpi.posix.library.Native;

/** The C library's functions on files. A call is repeated after a signal, and a failure is thrown. */
@SuppressWarnings("restricted")
enum FileSyscall {
    OPEN("open", false),
    LINK("link", false),
    UNLINK("unlink", false),
    MAKE_DIRECTORY("mkdir", false),
    REMOVE_DIRECTORY("rmdir", false),
    CLOSE("close", false),
    READ("pread", true),
    WRITE("pwrite", true),
    SEEK("lseek", true),
    TRUNCATE("ftruncate", false),
    SYNC("fsync", false),
    CONTROL("fcntl", false),
    ALLOCATE("fallocate", false),
    ADVISE("posix_fadvise", false),
    STATUS("statx", false),
    FILE_SYSTEM_OF_PATH("statfs", false),
    FILE_SYSTEM_OF_FILE("fstatfs", false);

    /** Calls {@code f(word, pointer, word, word, word)}. As in {@link Native}, spare words do no harm. */
    private static final MethodHandle POINTER_SECOND = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(
                            ValueLayout.JAVA_LONG,
                            ValueLayout.JAVA_LONG,
                            ValueLayout.ADDRESS,
                            ValueLayout.JAVA_LONG,
                            ValueLayout.JAVA_LONG,
                            ValueLayout.JAVA_LONG),
                    Linker.Option.captureCallState("errno"));

    private static final MemoryLayout STATE = Linker.Option.captureStateLayout();
    private static final long ERRNO = STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    private static final ThreadLocal<MemorySegment> STATES =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(STATE));

    private final long address;
    private final boolean returnsWord;

    FileSyscall(String name, boolean returnsWord) {
        this.address = Native.libc(name);
        this.returnsWord = returnsWord;
    }

    /** Calls a function whose first argument is a path. */
    long onPath(String path, MemorySegment b, long c) throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            return invoke(arena.allocateFrom(path).address(), b, c, 0, 0);
        }
    }

    long invoke(long a, MemorySegment b, long c, long d, long e) throws ErrnoException {
        MemorySegment state = STATES.get();
        while (true) {
            long word;
            try {
                word = (long) POINTER_SECOND.invokeExact(MemorySegment.ofAddress(address), state, a, b, c, d, e);
            } catch (RuntimeException | Error thrown) {
                throw thrown;
            } catch (Throwable t) {
                throw new IllegalStateException("a native call failed", t);
            }
            long result = returnsWord ? word : (int) word;
            if (result >= 0) {
                return result;
            }
            int errno = state.get(ValueLayout.JAVA_INT, ERRNO);
            // Linux has released the descriptor even if close was interrupted.
            if (errno != ErrnoException.EINTR || this == CLOSE) {
                throw new ErrnoException(errno);
            }
        }
    }
}
