package org.batonmpi.mpi.topology;

import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.MPIException;
import org.batonmpi.mpi.collective.CollectiveState;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.jspecify.annotations.Nullable;

/** One rank's part of a distributed graph. The weights of an unweighted graph are all 1. */
public record Neighbourhood(int[] in, int[] inWeights, int[] out, int[] outWeights, boolean weighted)
        implements Topology {
    /** An edge travels as its source, destination and weight, and a flag that is 1 in the copy for the destination. */
    private static final int EDGE_INTS = 4;

    /** Checks and copies the edges that a rank gives as its own. */
    public static Neighbourhood adjacent(
            int size, int[] in, int @Nullable [] inWeights, int[] out, int @Nullable [] outWeights) {
        return new Neighbourhood(
                ranks("sources", in, size),
                weights(inWeights, in.length),
                ranks("destinations", out, size),
                weights(outWeights, out.length),
                inWeights != null || outWeights != null);
    }

    /** Sends the edges that each rank gives, which may be anyone's, to both their ends. Collective. */
    public static Neighbourhood collect(
            CollectiveState state,
            int size,
            int[] sources,
            int[] degrees,
            int[] destinations,
            int @Nullable [] weights) {
        int[][] outgoing = address(size, sources, degrees, destinations, weights);
        int[] sendCounts =
                Arrays.stream(outgoing).mapToInt(edges -> edges.length).toArray();
        int[] counts = new int[sendCounts.length];
        Collectives.allToAll(state, sendCounts, 0, 1, Type.INT, counts, 0, 1, Type.INT, null);
        int[] sent = Arrays.stream(outgoing).flatMapToInt(Arrays::stream).toArray();
        int[] edges = new int[Arrays.stream(counts).sum()];
        Collectives.allToAllv(
                state,
                sent,
                0,
                sendCounts,
                starts(sendCounts),
                Type.INT,
                edges,
                0,
                counts,
                starts(counts),
                Type.INT,
                null);
        return new Neighbourhood(
                column(edges, 1, 0), column(edges, 1, 2), column(edges, 0, 1), column(edges, 0, 2), weights != null);
    }

    /** Returns, for each rank, the edges that it is an end of. */
    private static int[][] address(
            int size, int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
        int[] from = ranks("sources", sources, size);
        Checks.atLeast("degrees", Checks.given("degrees", degrees).length, from.length);
        if (Arrays.stream(degrees, 0, from.length).anyMatch(degree -> degree < 0)) {
            throw new MPIException(ErrorClass.ARG, "a degree is negative: " + Arrays.toString(degrees));
        }
        long total = Arrays.stream(degrees, 0, from.length).asLongStream().sum();
        Checks.atLeast("destinations", Checks.given("destinations", destinations).length, total);
        int[] to = ranks("destinations", Arrays.copyOf(destinations, (int) total), size);
        int[] weight = weights(weights, to.length);
        IntStream.Builder[] outgoingEdges = new IntStream.Builder[size];
        Arrays.setAll(outgoingEdges, rank -> IntStream.builder());
        for (int i = 0, edge = 0; i < from.length; i++) {
            for (int end = edge + degrees[i]; edge < end; edge++) {
                outgoingEdges[from[i]]
                        .add(from[i])
                        .add(to[edge])
                        .add(weight[edge])
                        .add(0);
                outgoingEdges[to[edge]]
                        .add(from[i])
                        .add(to[edge])
                        .add(weight[edge])
                        .add(1);
            }
        }
        return Arrays.stream(outgoingEdges)
                .map(edges -> edges.build().toArray())
                .toArray(int[][]::new);
    }

    private static int[] column(int[] edges, int flag, int field) {
        return IntStream.range(0, edges.length / EDGE_INTS)
                .filter(edge -> edges[edge * EDGE_INTS + 3] == flag)
                .map(edge -> edges[edge * EDGE_INTS + field])
                .toArray();
    }

    private static int[] starts(int[] counts) {
        int[] starts = new int[counts.length];
        for (int i = 1; i < counts.length; i++) {
            starts[i] = starts[i - 1] + counts[i - 1];
        }
        return starts;
    }

    private static int[] ranks(String what, int[] ranks, int size) {
        for (int rank : Checks.given(what, ranks)) {
            Checks.rank("a rank in " + what, rank, size);
        }
        return ranks.clone();
    }

    private static int[] weights(int @Nullable [] given, int count) {
        int[] weights = new int[count];
        Checks.atLeast("weights", given == null ? count : given.length, count);
        for (int i = 0; i < count; i++) {
            weights[i] = given == null ? 1 : given[i];
            if (weights[i] < 0) {
                throw new MPIException(ErrorClass.ARG, "a weight is " + weights[i] + ", but must be from 0 up");
            }
        }
        return weights;
    }

    @Override
    public int kind() {
        return Constants.DIST_GRAPH;
    }

    @Override
    public int[] sources(int rank) {
        return in;
    }

    @Override
    public int[] destinations(int rank) {
        return out;
    }
}
