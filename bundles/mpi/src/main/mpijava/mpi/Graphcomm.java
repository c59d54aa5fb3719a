package mpi;

import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.topology.Graph;
import org.jspecify.annotations.Nullable;

/** The mpiJava dialect's {@link GraphComm}. */
public final class Graphcomm extends GraphComm {
    Graphcomm(@Nullable Communicator core) {
        super(core);
    }

    @Override
    Graphcomm blank() {
        return new Graphcomm(null);
    }

    @Override
    public Graphcomm clone() {
        return (Graphcomm) super.clone();
    }

    /** The mpiJava form of {@link #getDims}. */
    public GraphParms Get() {
        return parameters();
    }

    /** The mpiJava form of {@link #getNeighbors}. */
    public int[] Neighbours(int rank) {
        return topology(Graph.class).sources(rank);
    }

    /** The mpiJava form of {@link #map}. */
    public int Map(int[] index, int[] edges) {
        return place(Graph.of(index, edges, Size()).index().length);
    }
}
