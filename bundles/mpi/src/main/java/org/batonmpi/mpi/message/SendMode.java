package org.batonmpi.mpi.message;

/** When a send is over. */
public enum SendMode {
    /** When the buffer may be changed. */
    STANDARD,
    /** At once, with a copy charged to the attached buffer. */
    BUFFERED,
    /** When a receive has matched it. */
    SYNCHRONOUS
}
