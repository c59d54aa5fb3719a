package mpi;

import org.batonmpi.mpi.topology.Neighbourhood;

/** A rank's edges in a distributed graph, in the order that neighbour collectives use. */
public final class DistGraphNeighbors {
    private final Neighbourhood edges;

    DistGraphNeighbors(Neighbourhood edges) {
        this.edges = edges;
    }

    /** Returns the number of incoming edges. */
    public int getInDegree() {
        return edges.in().length;
    }

    /** Returns the number of outgoing edges. */
    public int getOutDegree() {
        return edges.out().length;
    }

    /** Tells whether the graph was given weights. */
    public boolean isWeighted() {
        return edges.weighted();
    }

    /** Returns the rank that an incoming edge comes from. */
    public int getSource(int i) {
        return edges.in()[i];
    }

    /** Returns an incoming edge's weight. */
    public int getSourceWeight(int i) {
        return edges.inWeights()[i];
    }

    /** Returns the rank that an outgoing edge leads to. */
    public int getDestination(int i) {
        return edges.out()[i];
    }

    /** Returns an outgoing edge's weight. */
    public int getDestinationWeight(int i) {
        return edges.outWeights()[i];
    }
}
