package org.batonmpi.posix.file;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.batonmpi.posix.library.Native;

/**
 * An open file. Unlike a {@code FileChannel} it survives an interrupt, and it tells why a call failed by number and not
 * by a translated text. Any thread may call it; the memory given must be native.
 */
@SuppressWarnings("restricted")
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
    private static final int F_OFD_SETLKW = 38;
    private static final int SEEK_END = 2;
    private static final int FLOCK_BYTES = 32;
    private static final int FLOCK_START = 8;
    private static final int FLOCK_LENGTH = 16;

    /** Calls {@code f(word, pointer, word, word)}. As in {@link Native}, spare words do no harm. */
    private static final MethodHandle POINTER_SECOND = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(
                            ValueLayout.JAVA_LONG,
                            ValueLayout.JAVA_LONG,
                            ValueLayout.ADDRESS,
                            ValueLayout.JAVA_LONG,
                            ValueLayout.JAVA_LONG),
                    Linker.Option.captureCallState("errno"));

    private static final MemoryLayout STATE = Linker.Option.captureStateLayout();
    private static final long ERRNO = STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    private static final ThreadLocal<MemorySegment> STATES =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(STATE));

    private enum Call {
        OPEN("open", false),
        UNLINK("unlink", false),
        CLOSE("close", false),
        READ("pread", true),
        WRITE("pwrite", true),
        SEEK("lseek", true),
        TRUNCATE("ftruncate", false),
        SYNC("fsync", false),
        CONTROL("fcntl", false),
        ALLOCATE("posix_fallocate", false);

        final long address;
        final boolean returnsWord;

        Call(String name, boolean returnsWord) {
            this.address = Native.libc(name);
            this.returnsWord = returnsWord;
        }
    }

    /** Keeps a call from reaching another file that got the number after this one was closed. */
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    private int number;

    private Descriptor(int number) {
        this.number = number;
    }

    /** Opens a file, which child processes do not inherit. */
    public static Descriptor open(String path, int flags, int permissions) throws ErrnoException {
        return new Descriptor((int) onPath(Call.OPEN, path, flags | O_CLOEXEC, permissions));
    }

    /** Removes a file's name. */
    public static void unlink(String path) throws ErrnoException {
        onPath(Call.UNLINK, path, 0, 0);
    }

    /** Fills the memory from an offset of the file. Returns the number of bytes, which is less only at the end. */
    public long read(MemorySegment memory, long offset) throws ErrnoException {
        return transfer(Call.READ, memory, offset);
    }

    /** Writes all of the memory at an offset of the file. */
    public void write(MemorySegment memory, long offset) throws ErrnoException {
        if (transfer(Call.WRITE, memory, offset) < memory.byteSize()) {
            throw new ErrnoException(ErrnoException.ENOSPC);
        }
    }

    /** Returns the file's size. */
    public long size() throws ErrnoException {
        return onFile(Call.SEEK, MemorySegment.NULL, SEEK_END, 0);
    }

    /** Cuts the file, or extends it with a hole. */
    public void truncate(long size) throws ErrnoException {
        onFile(Call.TRUNCATE, MemorySegment.ofAddress(size), 0, 0);
    }

    /** Reserves storage for the first bytes, and extends the file if it is shorter. */
    public void allocate(long bytes) throws ErrnoException {
        int errno = ErrnoException.EINTR;
        while (bytes > 0 && errno == ErrnoException.EINTR) {
            errno = (int) onFile(Call.ALLOCATE, MemorySegment.NULL, bytes, 0);
        }
        if (bytes > 0 && errno != 0) {
            throw new ErrnoException(errno);
        }
    }

    /** Returns when what was written is on the device. */
    public void sync() throws ErrnoException {
        onFile(Call.SYNC, MemorySegment.NULL, 0, 0);
    }

    /**
     * Waits to lock a range, or unlocks it. The lock belongs to this descriptor, so it does not keep threads apart.
     *
     * @param length zero for all that follows
     */
    public void lock(short kind, long start, long length) throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment range = arena.allocate(FLOCK_BYTES, Long.BYTES);
            range.set(ValueLayout.JAVA_SHORT, 0, kind);
            range.set(ValueLayout.JAVA_LONG, FLOCK_START, start);
            range.set(ValueLayout.JAVA_LONG, FLOCK_LENGTH, length);
            onFile(Call.CONTROL, MemorySegment.ofAddress(F_OFD_SETLKW), range.address(), 0);
        }
    }

    /** Waits for the calls under way, and closes it. Calling it again does nothing. */
    public void close() throws ErrnoException {
        inUse.writeLock().lock();
        try {
            int closing = number;
            number = -1;
            if (closing >= 0) {
                call(Call.CLOSE, closing, MemorySegment.NULL, 0, 0);
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private long transfer(Call call, MemorySegment memory, long offset) throws ErrnoException {
        long done = 0;
        for (long moved = -1; moved != 0 && done < memory.byteSize(); done += moved) {
            moved = onFile(call, memory.asSlice(done), memory.byteSize() - done, offset + done);
        }
        return done;
    }

    private static long onPath(Call call, String path, long b, long c) throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            return call(call, arena.allocateFrom(path).address(), MemorySegment.ofAddress(b), c, 0);
        }
    }

    private long onFile(Call call, MemorySegment b, long c, long d) throws ErrnoException {
        inUse.readLock().lock();
        try {
            return call(call, number, b, c, d);
        } finally {
            inUse.readLock().unlock();
        }
    }

    private static long call(Call call, long a, MemorySegment b, long c, long d) throws ErrnoException {
        MemorySegment state = STATES.get();
        while (true) {
            long word;
            try {
                word = (long) POINTER_SECOND.invokeExact(MemorySegment.ofAddress(call.address), state, a, b, c, d);
            } catch (RuntimeException e) {
                throw e;
            } catch (Throwable t) {
                throw new IllegalStateException("a native call failed", t);
            }
            long result = call.returnsWord ? word : (int) word;
            if (result >= 0) {
                return result;
            }
            int errno = state.get(ValueLayout.JAVA_INT, ERRNO);
            // Linux has released the descriptor even if close was interrupted.
            if (errno != ErrnoException.EINTR || call == Call.CLOSE) {
                throw new ErrnoException(errno);
            }
        }
    }
}
