package org.batonmpi.mpi.topology;

/** How the ranks of a communicator neighbour each other. Immutable. */
public sealed interface Topology permits Grid, Graph, Neighbourhood {
    /** Returns {@code MPI.CART}, {@code MPI.GRAPH} or {@code MPI.DIST_GRAPH}. */
    int kind();

    /** Returns whom this process, which has the given rank, receives from in neighbour collectives. */
    int[] sources(int rank);

    /** Returns whom it sends to. */
    int[] destinations(int rank);
}
