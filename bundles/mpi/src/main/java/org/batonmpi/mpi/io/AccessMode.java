package org.batonmpi.mpi.io;

import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.posix.file.Descriptor;

/** The {@code MPI.MODE_} flags that a file was opened with. */
record AccessMode(int bits) {
    AccessMode {
        int access = bits & (Constants.MODE_RDONLY | Constants.MODE_WRONLY | Constants.MODE_RDWR);
        if (bits < 0 || bits >= 2 * Constants.MODE_SEQUENTIAL) {
            throw bad(bits, "has flags that files do not know");
        }
        if (Integer.bitCount(access) != 1) {
            throw bad(bits, "must have exactly one of MODE_RDONLY, MODE_WRONLY and MODE_RDWR");
        }
        if (access == Constants.MODE_RDONLY && (bits & (Constants.MODE_CREATE | Constants.MODE_EXCL)) != 0) {
            throw bad(bits, "has MODE_RDONLY with MODE_CREATE or MODE_EXCL");
        }
        if (access == Constants.MODE_RDWR && (bits & Constants.MODE_SEQUENTIAL) != 0) {
            throw bad(bits, "has MODE_RDWR with MODE_SEQUENTIAL");
        }
    }

    private static MPIException bad(int bits, String why) {
        return new MPIException(ErrorClass.AMODE, "the access mode " + bits + " " + why);
    }

    boolean has(int flag) {
        return (bits & flag) != 0;
    }

    /** Returns the flags of the system call. Only the rank that opens first may create. */
    int flags(boolean first) {
        int flags = has(Constants.MODE_RDONLY)
                ? Descriptor.O_RDONLY
                : has(Constants.MODE_WRONLY) ? Descriptor.O_WRONLY : Descriptor.O_RDWR;
        if (first && has(Constants.MODE_CREATE)) {
            flags |= Descriptor.O_CREAT | (has(Constants.MODE_EXCL) ? Descriptor.O_EXCL : 0);
        }
        return flags;
    }

    void checkAccess(boolean writes) {
        if (writes && has(Constants.MODE_RDONLY)) {
            throw new MPIException(ErrorClass.READ_ONLY, "the file was opened with MODE_RDONLY");
        }
        if (!writes && has(Constants.MODE_WRONLY)) {
            throw new MPIException(ErrorClass.ACCESS, "the file was opened with MODE_WRONLY");
        }
    }

    void checkRandomAccess() {
        if (has(Constants.MODE_SEQUENTIAL)) {
            throw new MPIException(
                    ErrorClass.UNSUPPORTED_OPERATION,
                    "a file opened with MODE_SEQUENTIAL can only be read or written at the shared pointer");
        }
    }
}
