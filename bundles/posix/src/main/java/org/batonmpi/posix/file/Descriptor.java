package org.batonmpi.posix.file;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * An open file. Unlike a {@code FileChannel} it survives an interrupt, and it tells why a call failed by number and not
 * by a translated text. Any thread may call it; the memory given must be native.
 */
public final class Descriptor {
    public static final int O_RDONLY = 0;
    public static final int O_WRONLY = 1;
    public static final int O_RDWR = 2;
    public static final int O_CREAT = 0x40;
    public static final int O_EXCL = 0x80;
    public static final short F_RDLCK = 0;
    public static final short F_WRLCK = 1;
    public static final short F_UNLCK = 2;

    private static final int O_CLOEXEC = 0x80000;
    private static final int O_DIRECT = switch (System.getProperty("os.arch")) {
        case "aarch64" -> 0x10000;
        case "ppc64le" -> 0x20000;
        default -> 0x4000;
    };
    private static final int F_SETFL = 4;
    private static final int F_OFD_GETLK = 36;
    private static final int F_OFD_SETLKW = 38;
    private static final int POSIX_FADV_RANDOM = 1;
    private static final int POSIX_FADV_DONTNEED = 4;
    private static final int SEEK_END = 2;
    private static final int FLOCK_BYTES = 32;
    private static final int FLOCK_START = 8;
    private static final int FLOCK_LENGTH = 16;

    /** Keeps a call from reaching another file that got the number after this one was closed. */
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    private int number;

    private Descriptor(int number) {
        this.number = number;
    }

    /** Opens a file, which child processes do not inherit. */
    public static Descriptor open(String path, int flags, int permissions) throws ErrnoException {
        return new Descriptor(
                (int) FileSyscall.OPEN.onPath(path, MemorySegment.ofAddress(flags | O_CLOEXEC), permissions));
    }

    /** Tells what kind of file system holds the file. */
    public FileSystemKind fileSystem() throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment statfs = arena.allocate(FileSystemKind.STATFS_BYTES, Long.BYTES);
            onFile(FileSyscall.FILE_SYSTEM_OF_FILE, statfs, 0, 0);
            return FileSystemKind.of(statfs);
        }
    }

    /** Makes reads and writes pass the page cache by. Most local file systems then demand aligned ones. */
    public void bypassCache() throws ErrnoException {
        onFile(FileSyscall.CONTROL, MemorySegment.ofAddress(F_SETFL), O_DIRECT, 0);
    }

    /** Keeps reads from caching more pages than they touch. */
    public void stopReadAhead() throws ErrnoException {
        advise(POSIX_FADV_RANDOM);
    }

    /** Drops the file's pages from this host's cache, except those that have still to be written. */
    public void dropCache() throws ErrnoException {
        advise(POSIX_FADV_DONTNEED);
    }

    private void advise(int advice) throws ErrnoException {
        int errno = (int) onFile(FileSyscall.ADVISE, MemorySegment.NULL, 0, advice);
        if (errno != 0) {
            throw new ErrnoException(errno);
        }
    }

    /** Fills the memory from an offset of the file. Returns the number of bytes, which is less only at the end. */
    public long read(MemorySegment memory, long offset) throws ErrnoException {
        return transfer(FileSyscall.READ, memory, offset);
    }

    /** Writes all of the memory at an offset of the file. */
    public void write(MemorySegment memory, long offset) throws ErrnoException {
        if (transfer(FileSyscall.WRITE, memory, offset) < memory.byteSize()) {
            throw new ErrnoException(ErrnoException.ENOSPC);
        }
    }

    /** Returns the file's size, as this host knows it. */
    public long size() throws ErrnoException {
        return onFile(FileSyscall.SEEK, MemorySegment.NULL, SEEK_END, 0);
    }

    /** Returns the size that the file system's server has, and updates this host's copy of it. */
    public long fetchSize() throws ErrnoException {
        inUse.readLock().lock();
        try {
            return Statx.fetchSize(number, "");
        } finally {
            inUse.readLock().unlock();
        }
    }

    /** Cuts the file, or extends it with a hole. */
    public void truncate(long size) throws ErrnoException {
        onFile(FileSyscall.TRUNCATE, MemorySegment.ofAddress(size), 0, 0);
    }

    /**
     * Reserves storage for the first bytes, and extends the file if it is shorter.
     *
     * @return false if the file system has no such operation
     */
    public boolean tryAllocate(long bytes) throws ErrnoException {
        try {
            if (bytes > 0) {
                onFile(FileSyscall.ALLOCATE, MemorySegment.NULL, 0, bytes);
            }
            return true;
        } catch (ErrnoException e) {
            if (e.errno() != ErrnoException.EOPNOTSUPP) {
                throw e;
            }
            return false;
        }
    }

    /** Returns when what was written is on the device. */
    public void sync() throws ErrnoException {
        onFile(FileSyscall.SYNC, MemorySegment.NULL, 0, 0);
    }

    /**
     * Waits to lock a range, or unlocks it. The lock belongs to this descriptor, so it does not keep threads apart.
     *
     * @param length zero for all that follows
     */
    public void lock(short kind, long start, long length) throws ErrnoException {
        onRange(F_OFD_SETLKW, kind, start, length);
    }

    /** Tells whether another descriptor holds a lock on any part of a range. */
    public boolean isLocked(long start, long length) throws ErrnoException {
        return onRange(F_OFD_GETLK, F_WRLCK, start, length) != F_UNLCK;
    }

    /** Returns the kind of lock that the command leaves in its argument. */
    private short onRange(int command, short kind, long start, long length) throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment range = arena.allocate(FLOCK_BYTES, Long.BYTES);
            range.set(ValueLayout.JAVA_SHORT, 0, kind);
            range.set(ValueLayout.JAVA_LONG, FLOCK_START, start);
            range.set(ValueLayout.JAVA_LONG, FLOCK_LENGTH, length);
            onFile(FileSyscall.CONTROL, MemorySegment.ofAddress(command), range.address(), 0);
            return range.get(ValueLayout.JAVA_SHORT, 0);
        }
    }

    /** Waits for the calls under way, and closes it. Calling it again does nothing. */
    public void close() throws ErrnoException {
        inUse.writeLock().lock();
        try {
            int closing = number;
            number = -1;
            if (closing >= 0) {
                FileSyscall.CLOSE.invoke(closing, MemorySegment.NULL, 0, 0, 0);
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private long transfer(FileSyscall call, MemorySegment memory, long offset) throws ErrnoException {
        long done = 0;
        for (long moved = -1; moved != 0 && done < memory.byteSize(); done += moved) {
            moved = onFile(call, memory.asSlice(done), memory.byteSize() - done, offset + done);
        }
        return done;
    }

    private long onFile(FileSyscall call, MemorySegment b, long c, long d) throws ErrnoException {
        inUse.readLock().lock();
        try {
            return call.invoke(number, b, c, d, 0);
        } finally {
            inUse.readLock().unlock();
        }
    }
}
