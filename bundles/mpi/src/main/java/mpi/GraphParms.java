package mpi;

/** A graph, as {@link Intracomm#createGraph} takes it. The public fields are the mpiJava dialect's. */
public final class GraphParms {
    /** For each node, where its neighbours end in {@link #edges}. */
    public int[] index;

    /** The neighbours of each node in turn. */
    public int[] edges;

    /** Makes an empty graph. */
    public GraphParms() {
        this(new int[0], new int[0]);
    }

    GraphParms(int[] index, int[] edges) {
        this.index = index;
        this.edges = edges;
    }

    /** Returns the number of nodes. */
    public int getIndexCount() {
        return index.length;
    }

    /** Returns how many neighbours the nodes up to this one have. */
    public int getIndex(int i) {
        return index[i];
    }

    /** Returns the number of edges. */
    public int getEdgeCount() {
        return edges.length;
    }

    /** Returns the node that an edge leads to. */
    public int getEdge(int i) {
        return edges[i];
    }
}
