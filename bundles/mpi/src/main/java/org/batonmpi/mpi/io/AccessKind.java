package org.batonmpi.mpi.io;

/** How a call finds its place in the file, and whether all ranks make it together. */
public enum AccessKind {
    /** At an offset. */
    AT(false),
    AT_ALL(true),
    /** At this rank's pointer. */
    OWN(false),
    OWN_ALL(true),
    /** At the shared pointer. */
    SHARED(false),
    /** At the shared pointer, in the order of the ranks. */
    ORDERED(true);

    final boolean collective;

    AccessKind(boolean collective) {
        this.collective = collective;
    }
}
