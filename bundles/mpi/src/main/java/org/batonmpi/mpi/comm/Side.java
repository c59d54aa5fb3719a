package org.batonmpi.mpi.comm;

/**
 * One group of a communicator, and the first context of the block that each member chose to receive on.
 *
 * @param contexts one for each member, or a single one that all share
 */
public record Side(Members members, int[] contexts) {
    public int size() {
        return members.size();
    }

    public int context(int rank) {
        return contexts[contexts.length == 1 ? 0 : rank];
    }
}
