package org.batonmpi.mpi.io;

import java.util.Arrays;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;

/** The collective steps by which the ranks make sure that they will see one and the same file. */
final class Coherence {
    /** A byte far beyond any data, so that locking it holds up no access. */
    private static final long PROBE_OFFSET = 1L << 62;

    private Coherence() {}

    /**
     * Sets each rank's cache mode. Ranks may differ, as when one runs on the NFS server, but locks protect a rank only
     * if all take them.
     */
    static void agree(FileGroup group, Storage storage, AccessMode mode, CacheMode asked) {
        CacheMode own = group.each(() -> asked == CacheMode.AUTOMATIC ? storage.neededCacheMode() : asked);
        boolean locks =
                Arrays.stream(group.share(own == CacheMode.LOCKED ? 1 : 0)).sum() > 0;
        group.all(() -> storage.setCacheMode(locks ? CacheMode.LOCKED : own));
        if (locks && !mode.has(Constants.MODE_RDONLY)) {
            requireLocks(
                    group,
                    storage,
                    "without them, writes to a file system that is not known to be coherent can be lost. Mount it"
                            + " with locks, or set the hint " + CacheMode.HINT
                            + " to direct or cached if that is safe there");
        }
    }

    /** Checks that the other ranks see a lock of rank 0's. Some mounts grant every lock, and tell no other host. */
    static void requireLocks(FileGroup group, Storage storage, String why) {
        try {
            group.first(() -> {
                storage.lock(true, PROBE_OFFSET, 1);
                return 0;
            });
            try {
                group.all(() -> {
                    if (group.rank() != 0 && !storage.isLockedByAnother(PROBE_OFFSET, 1)) {
                        throw new MPIException(
                                ErrorClass.UNSUPPORTED_OPERATION, "a lock that rank 0 holds is not seen");
                    }
                });
            } finally {
                group.first(() -> {
                    storage.unlock(PROBE_OFFSET, 1);
                    return 0;
                });
            }
        } catch (MPIException e) {
            if (e.getErrorClass() != ErrorClass.UNSUPPORTED_OPERATION) {
                throw e;
            }
            throw new MPIException(
                    ErrorClass.UNSUPPORTED_OPERATION,
                    "locks on " + storage.name() + " do not work among the ranks (" + e.getMessage() + "); " + why,
                    e);
        }
    }
}
