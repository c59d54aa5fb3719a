package mpi;

/** The two partners in a shift along a grid. The public fields are the mpiJava dialect's. */
public final class ShiftParms {
    /** The rank to receive from. */
    public int rank_source;

    /** The rank to send to. */
    public int rank_dest;

    ShiftParms(int source, int dest) {
        rank_source = source;
        rank_dest = dest;
    }

    /** Returns the rank to receive from. */
    public int getRankSource() {
        return rank_source;
    }

    /** Returns the rank to send to. */
    public int getRankDest() {
        return rank_dest;
    }
}
