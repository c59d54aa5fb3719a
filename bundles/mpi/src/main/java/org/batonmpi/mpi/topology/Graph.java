package org.batonmpi.mpi.topology;

import java.util.Arrays;
import mpi.MPIException;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;

/**
 * A graph that every rank knows in full.
 *
 * @param index for each node, where its neighbours end in {@code edges}
 */
public record Graph(int[] index, int[] edges) implements Topology {
    /** Checks and copies a program's arguments, for a communicator of this size. */
    public static Graph of(int[] index, int[] edges, int available) {
        if (Checks.given("index", index).length > available) {
            throw new MPIException(
                    ErrorClass.TOPOLOGY,
                    "a graph of " + index.length + " nodes cannot be made of " + available + " ranks");
        }
        int end = 0;
        for (int next : index) {
            if (next < end) {
                throw new MPIException(
                        ErrorClass.TOPOLOGY, "index holds running totals, but " + next + " follows " + end);
            }
            end = next;
        }
        Checks.atLeast("edges", Checks.given("edges", edges).length, end);
        for (int i = 0; i < end; i++) {
            Checks.rank("the end of an edge", edges[i], index.length);
        }
        return new Graph(index.clone(), Arrays.copyOf(edges, end));
    }

    @Override
    public int kind() {
        return Constants.GRAPH;
    }

    @Override
    public int[] sources(int rank) {
        Checks.rank("the rank", rank, index.length);
        return Arrays.copyOfRange(edges, rank == 0 ? 0 : index[rank - 1], index[rank]);
    }

    @Override
    public int[] destinations(int rank) {
        return sources(rank);
    }
}
