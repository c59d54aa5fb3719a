package org.batonmpi.posix.file;

import java.io.IOException;
import org.batonmpi.posix.library.Native;

/** A failed call of the C library. The constants are Linux's numbers. */
public final class ErrnoException extends IOException {
    public static final int EPERM = 1;
    public static final int ENOENT = 2;
    public static final int EINTR = 4;
    public static final int EBADF = 9;
    public static final int EACCES = 13;
    public static final int EBUSY = 16;
    public static final int EEXIST = 17;
    public static final int ENOTDIR = 20;
    public static final int EISDIR = 21;
    public static final int ETXTBSY = 26;
    public static final int ENOSPC = 28;
    public static final int EROFS = 30;
    public static final int ENAMETOOLONG = 36;
    public static final int ENOLCK = 37;
    public static final int ENOSYS = 38;
    public static final int ELOOP = 40;
    public static final int EOPNOTSUPP = 95;
    public static final int EDQUOT = 122;

    private static final long serialVersionUID = 1;

    private final int errno;

    ErrnoException(int errno) {
        super(Native.string(Native.call(Native.libc("strerror"), errno)));
        this.errno = errno;
    }

    /** Returns the error's number. */
    public int errno() {
        return errno;
    }
}
