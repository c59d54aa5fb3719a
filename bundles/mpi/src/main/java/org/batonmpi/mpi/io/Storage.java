package org.batonmpi.mpi.io;

import java.lang.foreign.MemorySegment;
import java.util.function.LongSupplier;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.posix.file.Descriptor;
import org.batonmpi.posix.file.ErrnoException;
import org.batonmpi.posix.file.FileNames;
import org.jspecify.annotations.Nullable;

/**
 * One rank's descriptor of a file. Its failures have MPI's classes and name the file. Reads and writes belong inside
 * {@link #access}.
 */
public final class Storage {
    /** A multiple of every size of page. */
    private static final long PAGE_BYTES = 64 << 10;

    private final String name;
    private final AccessMode mode;
    private final Descriptor descriptor;

    /** Set once, while the ranks open the file. */
    private volatile CacheMode cacheMode = CacheMode.CACHED;

    private interface FileCall<T> {
        T run() throws ErrnoException;
    }

    private interface FileAction {
        void run() throws ErrnoException;
    }

    /** Opens a file, either as the first rank, which may create it, or after that one. */
    Storage(String name, AccessMode mode, boolean first, int permissions) {
        this.name = name;
        this.mode = mode;
        this.descriptor = get("open", name, () -> {
            FileNames.refresh(name, !first);
            if (new java.io.File(name).isDirectory()) {
                throw new MPIException(ErrorClass.BAD_FILE, name + " is a directory");
            }
            return Descriptor.open(name, mode.flags(first), permissions);
        });
    }

    /** Removes a file. */
    public static void delete(@Nullable String name) {
        String path = checkName(name);
        run("delete", path, () -> {
            FileNames.refresh(path, false);
            FileNames.unlink(path);
        });
    }

    static String checkName(@Nullable String name) {
        if (name == null || name.isEmpty() || name.indexOf(0) >= 0) {
            throw new MPIException(ErrorClass.BAD_FILE, "the file name is null, is empty or has a NUL character");
        }
        return name;
    }

    String name() {
        return name;
    }

    /** Returns the mode that this rank's file system needs. */
    CacheMode neededCacheMode() {
        return switch (get("find the file system of", name, descriptor::fileSystem)) {
            case COHERENT -> CacheMode.CACHED;
            case NFS -> CacheMode.DIRECT;
            case UNKNOWN -> CacheMode.LOCKED;
        };
    }

    CacheMode cacheMode() {
        return cacheMode;
    }

    void setCacheMode(CacheMode chosen) {
        if (chosen == CacheMode.DIRECT) {
            run("bypass the cache of", name, descriptor::bypassCache);
        } else if (chosen == CacheMode.LOCKED) {
            // Pages read ahead lie outside the lock, and could arrive stale just after another rank's dropCache.
            run("stop reading ahead in", name, descriptor::stopReadAhead);
        }
        cacheMode = chosen;
    }

    /** Tells whether {@link #access} has more to do than the work. */
    boolean guards(boolean atomic) {
        return atomic || cacheMode == CacheMode.LOCKED;
    }

    /**
     * Does work that reads or writes within a range, as the cache mode demands, and returns its result.
     *
     * @param atomic whether other processes and threads must see all of it or none
     * @param end the offset after the range, or {@code Long.MAX_VALUE} for all that follows
     */
    long access(boolean writes, boolean atomic, long start, long end, LongSupplier work) {
        if (cacheMode != CacheMode.LOCKED) {
            return atomic ? locked(writes, start, end, work) : work.getAsLong();
        }
        LongSupplier uncached = () -> {
            size();
            run("drop the cache of", name, descriptor::dropCache);
            try {
                return work.getAsLong();
            } finally {
                if (writes) {
                    sync();
                }
            }
        };
        if (mode.has(Constants.MODE_RDONLY)) {
            return uncached.getAsLong();
        }
        // A client may write back the whole of a page that it changed in part.
        long pagesEnd = end > Long.MAX_VALUE - PAGE_BYTES ? Long.MAX_VALUE : Math.ceilDiv(end, PAGE_BYTES) * PAGE_BYTES;
        return locked(writes, start - start % PAGE_BYTES, pagesEnd, uncached);
    }

    /** Returns the number of bytes read, which is less than asked only at the end of the file. */
    long read(MemorySegment memory, long at, long bytes, long offset) {
        return get("read", name, () -> descriptor.read(memory.asSlice(at, bytes), offset));
    }

    /** Reads, with zeros for what another process has just cut off the file. */
    void readFully(MemorySegment memory, long at, long bytes, long offset) {
        long got = read(memory, at, bytes, offset);
        memory.asSlice(at + got, bytes - got).fill((byte) 0);
    }

    void write(MemorySegment memory, long at, long bytes, long offset) {
        run("write", name, () -> descriptor.write(memory.asSlice(at, bytes), offset));
    }

    /** Returns the size, and makes it the one that this host's kernel goes by. */
    long size() {
        return get("find the size of", name, cacheMode == CacheMode.CACHED ? descriptor::size : descriptor::fetchSize);
    }

    void truncate(long size) {
        // An NFS client does nothing if the new size is the one that it remembers.
        size();
        run("resize", name, () -> descriptor.truncate(size));
    }

    void allocate(long bytes) {
        if (!get("reserve space for", name, () -> descriptor.tryAllocate(bytes))) {
            access(true, false, 0, bytes, () -> allocateByWriting(bytes));
        }
    }

    /** Writes zeros after the end. What comes before may have holes, so it is written again if it can be read. */
    private long allocateByWriting(long bytes) {
        boolean reads = !mode.has(Constants.MODE_WRONLY);
        try (ScratchPool scratch = new ScratchPool(ScratchPool.BYTES)) {
            scratch.memory.fill((byte) 0);
            for (long offset = reads ? 0 : size(); offset < bytes; offset += ScratchPool.BYTES) {
                long length = Math.min(ScratchPool.BYTES, bytes - offset);
                if (reads) {
                    readFully(scratch.memory, 0, length, offset);
                }
                write(scratch.memory, 0, length, offset);
            }
        }
        return bytes;
    }

    void sync() {
        run("sync", name, descriptor::sync);
    }

    /** Does the work with a range locked against other processes and threads. */
    private synchronized long locked(boolean writes, long start, long end, LongSupplier work) {
        long length = end == Long.MAX_VALUE ? 0 : end - start;
        lock(writes, start, length);
        try {
            return work.getAsLong();
        } finally {
            unlock(start, length);
        }
    }

    void lock(boolean writes, long start, long length) {
        run("lock", name, () -> descriptor.lock(writes ? Descriptor.F_WRLCK : Descriptor.F_RDLCK, start, length));
    }

    void unlock(long start, long length) {
        run("unlock", name, () -> descriptor.lock(Descriptor.F_UNLCK, start, length));
    }

    boolean isLockedByAnother(long start, long length) {
        return get("test a lock on", name, () -> descriptor.isLocked(start, length));
    }

    void close() {
        run("close", name, descriptor::close);
    }

    private static void run(String verb, String name, FileAction action) {
        get(verb, name, () -> {
            action.run();
            return true;
        });
    }

    private static <T> T get(String verb, String name, FileCall<T> step) {
        try {
            return step.run();
        } catch (ErrnoException e) {
            throw new MPIException(classOf(e.errno()), "cannot " + verb + " " + name + ": " + e.getMessage(), e);
        } catch (ExceptionInInitializerError | NoClassDefFoundError e) {
            throw new MPIException(
                    ErrorClass.UNSUPPORTED_OPERATION,
                    "mpi.File needs Linux, glibc 2.28 or later, and native access: give java --enable-native-access=ALL-UNNAMED",
                    e);
        }
    }

    private static int classOf(int errno) {
        return switch (errno) {
            case ErrnoException.ENOENT -> ErrorClass.NO_SUCH_FILE;
            case ErrnoException.EEXIST -> ErrorClass.FILE_EXISTS;
            case ErrnoException.EACCES, ErrnoException.EPERM -> ErrorClass.ACCESS;
            case ErrnoException.EROFS -> ErrorClass.READ_ONLY;
            case ErrnoException.ENOSPC -> ErrorClass.NO_SPACE;
            case ErrnoException.EDQUOT -> ErrorClass.QUOTA;
            case ErrnoException.EBUSY, ErrnoException.ETXTBSY -> ErrorClass.FILE_IN_USE;
            case ErrnoException.ENOLCK, ErrnoException.ENOSYS, ErrnoException.EOPNOTSUPP ->
                ErrorClass.UNSUPPORTED_OPERATION;
            case ErrnoException.EBADF -> ErrorClass.FILE;
            case ErrnoException.ENAMETOOLONG, ErrnoException.ENOTDIR, ErrnoException.EISDIR, ErrnoException.ELOOP ->
                ErrorClass.BAD_FILE;
            default -> ErrorClass.IO;
        };
    }
}
