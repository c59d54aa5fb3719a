package org.batonmpi.posix.file;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Asks a file system's server for a file's attributes, which also replaces those that this host has cached. */
final class Statx {
    static final int AT_FDCWD = -100;

    private static final int AT_EMPTY_PATH = 0x1000;
    private static final int AT_STATX_FORCE_SYNC = 0x2000;
    private static final int STATX_SIZE = 0x200;
    private static final int STRUCT_BYTES = 256;
    private static final int SIZE_OFFSET = 40;

    private Statx() {}

    /** Returns the size of what a path names from a descriptor. The empty path names the descriptor's own file. */
    static long fetchSize(int descriptor, String path) throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment status = arena.allocate(STRUCT_BYTES, Long.BYTES);
            int flags = AT_EMPTY_PATH | AT_STATX_FORCE_SYNC;
            FileSyscall.STATUS.invoke(descriptor, arena.allocateFrom(path), flags, STATX_SIZE, status.address());
            return status.get(ValueLayout.JAVA_LONG, SIZE_OFFSET);
        }
    }
}
