package org.batonmpi.posix.file;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The names of files. A client of a network file system remembers what a name stood for, or that it was absent, for up
 * to a minute after another host has changed that.
 */
public final class FileNames {
    private FileNames() {}

    /** Removes a file's name. */
    public static void unlink(String path) throws ErrnoException {
        FileSyscall.UNLINK.onPath(path, MemorySegment.NULL, 0);
    }

    /**
     * Makes this host look up each name of a path anew, where the file system is not coherent. What is wrong with the
     * path is left for the call that uses it to report.
     *
     * @param exists whether another host has just opened the path
     */
    public static void refresh(String path, boolean exists) {
        String directory = path.startsWith("/") ? "/" : ".";
        int end = 0;
        do {
            end = path.indexOf('/', end + 1);
            String name = end < 0 ? path : path.substring(0, end);
            try {
                refresh(directory, name, exists);
            } catch (ErrnoException _) {
                // The attempt to create the name is meant to fail.
            }
            directory = name;
        } while (end >= 0);
    }

    /**
     * A client forgets a directory's names when it sees a new time stamp, and so misses a change made within the same
     * tick of the server's clock as the one before. But it does not trust its cache when it is to create a name.
     */
    private static void refresh(String directory, String name, boolean exists) throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment statfs = arena.allocate(FileSystemKind.STATFS_BYTES, Long.BYTES);
            FileSyscall.FILE_SYSTEM_OF_PATH.onPath(directory, statfs, 0);
            FileSystemKind kind = FileSystemKind.of(statfs);
            if (kind == FileSystemKind.COHERENT) {
                return;
            }
            Statx.fetchSize(Statx.AT_FDCWD, directory);
            if (exists && kind == FileSystemKind.NFS) {
                // Only a request that reaches the server corrects a name remembered as absent. Should it be absent
                // after all, removing an empty directory can lose nothing.
                FileSyscall.MAKE_DIRECTORY.onPath(name, MemorySegment.NULL, 0);
                FileSyscall.REMOVE_DIRECTORY.onPath(name, MemorySegment.NULL, 0);
            } else {
                // Linux never links a directory, but it checks a name remembered as present before it refuses.
                FileSyscall.LINK.onPath("/", arena.allocateFrom(name), 0);
            }
        }
    }
}
