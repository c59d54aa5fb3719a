package mpi;

import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.topology.Graph;
import org.batonmpi.mpi.topology.Neighbourhood;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks form a graph, which each knows either in full or, if it is distributed, around itself. */
public class GraphComm extends Intracomm {
    GraphComm(@Nullable Communicator core) {
        super(core);
    }

    @Override
    public GraphComm clone() {
        return (GraphComm) super.clone();
    }

    @Override
    public GraphComm dup() {
        return (GraphComm) super.dup();
    }

    @Override
    public GraphComm iDup() {
        return (GraphComm) super.iDup();
    }

    @Override
    public GraphComm dupWithInfo(@Nullable Info info) {
        return (GraphComm) super.dupWithInfo(info);
    }

    @Override
    GraphComm blank() {
        return new GraphComm(null);
    }

    /** Returns the whole of a graph that is not distributed. */
    public final GraphParms getDims() {
        try {
            return parameters();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns a rank's neighbours in a graph that is not distributed. */
    public final int[] getNeighbors(int rank) {
        try {
            return topology(Graph.class).sources(rank);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns this rank's edges in a distributed graph. */
    public final DistGraphNeighbors getDistGraphNeighbors() {
        try {
            return new DistGraphNeighbors(topology(Neighbourhood.class));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns the rank that this process would have in such a graph, or {@code MPI.UNDEFINED}. */
    public final int map(int[] index, int[] edges) {
        try {
            return place(Graph.of(index, edges, Size()).index().length);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    final GraphParms parameters() {
        Graph graph = topology(Graph.class);
        return new GraphParms(graph.index().clone(), graph.edges().clone());
    }
}
