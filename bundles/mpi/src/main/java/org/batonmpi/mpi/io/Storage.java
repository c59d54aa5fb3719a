package org.batonmpi.mpi.io;

import java.lang.foreign.MemorySegment;
import java.util.function.LongSupplier;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.posix.file.Descriptor;
import org.batonmpi.posix.file.ErrnoException;
import org.jspecify.annotations.Nullable;

/** One rank's descriptor of a file. Its failures have MPI's classes and name the file. */
public final class Storage {
    private final String name;
    private final Descriptor descriptor;

    private interface Step<T> {
        T run() throws ErrnoException;
    }

    private interface Action {
        void run() throws ErrnoException;
    }

    Storage(String name, int flags, int permissions) {
        this.name = name;
        this.descriptor = get("open", name, () -> Descriptor.open(name, flags, permissions));
    }

    /** Removes a file. */
    public static void delete(@Nullable String name) {
        String path = checkName(name);
        run("delete", path, () -> Descriptor.unlink(path));
    }

    static String checkName(@Nullable String name) {
        if (name == null || name.isEmpty() || name.indexOf(0) >= 0) {
            throw new MPIException(ErrorClass.BAD_FILE, "the file name is null, is empty or has a NUL character");
        }
        if (new java.io.File(name).isDirectory()) {
            throw new MPIException(ErrorClass.BAD_FILE, name + " is a directory");
        }
        return name;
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

    long size() {
        return get("find the size of", name, descriptor::size);
    }

    void truncate(long size) {
        run("resize", name, () -> descriptor.truncate(size));
    }

    void allocate(long bytes) {
        run("reserve space for", name, () -> descriptor.allocate(bytes));
    }

    void sync() {
        run("sync", name, descriptor::sync);
    }

    /** Does the work with a range locked against other processes and threads. A length of zero has no end. */
    synchronized long locked(boolean writes, long start, long length, LongSupplier work) {
        run("lock", name, () -> descriptor.lock(writes ? Descriptor.F_WRLCK : Descriptor.F_RDLCK, start, length));
        try {
            return work.getAsLong();
        } finally {
            run("unlock", name, () -> descriptor.lock(Descriptor.F_UNLCK, start, length));
        }
    }

    void close() {
        run("close", name, descriptor::close);
    }

    private static void run(String verb, String name, Action action) {
        get(verb, name, () -> {
            action.run();
            return true;
        });
    }

    private static <T> T get(String verb, String name, Step<T> step) {
        try {
            return step.run();
        } catch (ErrnoException e) {
            throw new MPIException(classOf(e.errno()), "cannot " + verb + " " + name + ": " + e.getMessage(), e);
        } catch (ExceptionInInitializerError | NoClassDefFoundError e) {
            throw new MPIException(
                    ErrorClass.UNSUPPORTED_OPERATION,
                    "mpi.File needs Linux and native access: give java --enable-native-access=ALL-UNNAMED",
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
            case ErrnoException.EBADF -> ErrorClass.FILE;
            case ErrnoException.ENAMETOOLONG, ErrnoException.ENOTDIR, ErrnoException.EISDIR, ErrnoException.ELOOP ->
                ErrorClass.BAD_FILE;
            default -> ErrorClass.IO;
        };
    }
}
