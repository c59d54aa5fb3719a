package org.batonmpi.cli.bench.program;

import java.io.Serializable;
import java.util.Arrays;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;

/**
 * Breadth-first searches of a long, thin graph whose vertices are dealt out to the ranks in turn, in the mpiJava dialect. Each
 * level is one nonblocking exchange, and each search ends with an object from every rank to rank 0.
 */
public final class GraphSearch {
    private static final int SEARCHES = 2_000;
    private static final int VERTICES_PER_RANK = 50_000;
    private static final int DEGREE = 4;
    private static final int REACH = 200;
    private static final int UNSEEN = -1;
    private static final int VISITS = 1;
    private static final int SUMMARY = 2;

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank;
    private final int ranks;
    private final int[] edgeOwners = new int[VERTICES_PER_RANK * DEGREE];
    private final int[] edgeEnds = new int[VERTICES_PER_RANK * DEGREE];
    private final int[] distances = new int[VERTICES_PER_RANK];
    private final int[] queue = new int[VERTICES_PER_RANK];
    private final int[][] outgoing;
    private final int[][] incoming;
    private int queued;

    /** What one rank found in one search. */
    private record Summary(int reached, long totalDistance) implements Serializable {}

    private GraphSearch(int rank, int ranks) {
        this.rank = rank;
        this.ranks = ranks;
        outgoing = new int[ranks][2 * REACH * DEGREE];
        incoming = new int[ranks][2 * REACH * DEGREE];
        for (int edge = 0; edge < edgeEnds.length; edge++) {
            int end = neighbour(edge / DEGREE * ranks + rank, edge % DEGREE);
            edgeOwners[edge] = end % ranks;
            edgeEnds[edge] = end / ranks;
        }
    }

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        GraphSearch graph = new GraphSearch(MPI.COMM_WORLD.Rank(), MPI.COMM_WORLD.Size());
        long checksum = 0;
        int source = 0;
        for (int search = 0, searches = Inputs.scaled(SEARCHES, args); search < searches; search++) {
            source = Inputs.random(search) % (graph.ranks * VERTICES_PER_RANK);
            checksum += graph.collect(graph.search(source));
        }
        graph.checkAlone(source);
        stopwatch.report(graph.rank, (double) (checksum % Inputs.MODULUS));
        MPI.Finalize();
    }

    /** A vertex's first edge leads to the next vertex, so a search reaches them all. */
    private int neighbour(int vertex, int edge) {
        int ahead = edge == 0 ? 1 : 1 + Inputs.random((long) vertex * DEGREE + edge) % REACH;
        return (vertex + ahead) % (ranks * VERTICES_PER_RANK);
    }

    private Summary search(int source) throws MPIException {
        Arrays.fill(distances, UNSEEN);
        queued = 0;
        if (source % ranks == rank) {
            visit(new int[] {source / ranks}, 1, 0);
        }
        long totalDistance = 0;
        int[] frontier = {1};
        for (int level = 1, expanded = 0; frontier[0] > 0; level++) {
            int[] counts = expand(expanded);
            expanded = queued;
            exchange(counts, level);
            totalDistance += (long) level * (queued - expanded);
            world.Allreduce(new int[] {queued - expanded}, 0, frontier, 0, 1, MPI.INT, MPI.SUM);
        }
        return new Summary(queued, totalDistance);
    }

    /** Sorts the ends of the frontier's edges by their owners, and returns how many each has. */
    private int[] expand(int first) {
        int[] counts = new int[ranks];
        for (int i = first; i < queued; i++) {
            for (int edge = queue[i] * DEGREE; edge < (queue[i] + 1) * DEGREE; edge++) {
                outgoing[edgeOwners[edge]][counts[edgeOwners[edge]]++] = edgeEnds[edge];
            }
        }
        return counts;
    }

    private void exchange(int[] counts, int level) throws MPIException {
        Request[] receives = new Request[ranks - 1];
        Request[] sends = new Request[ranks - 1];
        for (int i = 0; i < ranks - 1; i++) {
            int peer = (rank + 1 + i) % ranks;
            receives[i] = world.Irecv(incoming[i], 0, incoming[i].length, MPI.INT, peer, VISITS);
            sends[i] = world.Isend(outgoing[peer], 0, counts[peer], MPI.INT, peer, VISITS);
        }
        visit(outgoing[rank], counts[rank], level);
        Status[] arrived = Request.Waitall(receives);
        for (int i = 0; i < ranks - 1; i++) {
            visit(incoming[i], arrived[i].Get_count(MPI.INT), level);
        }
        Request.Waitall(sends);
    }

    private void visit(int[] vertices, int count, int level) {
        for (int i = 0; i < count; i++) {
            if (distances[vertices[i]] == UNSEEN) {
                distances[vertices[i]] = level;
                queue[queued++] = vertices[i];
            }
        }
    }

    /** Returns, at rank 0, the sum of all distances. */
    private long collect(Summary mine) throws MPIException {
        Object[] summaries = new Object[ranks];
        summaries[rank] = mine;
        if (rank != 0) {
            world.Send(summaries, rank, 1, MPI.OBJECT, 0, SUMMARY);
            return 0;
        }
        for (int peer = 1; peer < ranks; peer++) {
            world.Recv(summaries, peer, 1, MPI.OBJECT, peer, SUMMARY);
        }
        long total = 0;
        for (Object received : summaries) {
            Summary summary = (Summary) received;
            if (summary.reached() != VERTICES_PER_RANK) {
                throw new IllegalStateException("a search missed vertices");
            }
            total += summary.totalDistance();
        }
        return total;
    }

    /** Repeats the last search without MPI, and compares the distances. */
    private void checkAlone(int source) {
        int[] expected = new int[ranks * VERTICES_PER_RANK];
        int[] found = new int[expected.length];
        Arrays.fill(expected, UNSEEN);
        expected[source] = 0;
        found[0] = source;
        for (int head = 0, tail = 1; head < tail; head++) {
            int vertex = found[head];
            if (vertex % ranks == rank && distances[vertex / ranks] != expected[vertex]) {
                throw new IllegalStateException("the distance of vertex " + vertex + " is wrong");
            }
            for (int edge = 0; edge < DEGREE; edge++) {
                int end = neighbour(vertex, edge);
                if (expected[end] == UNSEEN) {
                    expected[end] = expected[vertex] + 1;
                    found[tail++] = end;
                }
            }
        }
    }
}
