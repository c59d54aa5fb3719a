package org.batonmpi.mpi.collective;

/** Hears that the ranks of a communicator are in different collectives. */
public interface MismatchHandler {
    /**
     * Fails the communicator's collectives at every member, from now on. Ranks that run different algorithms would
     * otherwise wait for messages that nobody sends.
     */
    void onMismatch(String reason);
}
