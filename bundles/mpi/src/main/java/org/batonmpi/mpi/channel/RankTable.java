package org.batonmpi.mpi.channel;

/**
 * One group of a communicator, and the first context of the block that each member chose to receive on.
 *
 * @param contexts one for each member, or a single one that all share
 */
public record RankTable(Members members, int[] contexts) {
    /** Makes one that keeps a single context if all are the same, as they are while ranks keep in step. */
    public static RankTable of(Members members, int[] contexts) {
        for (int context : contexts) {
            if (context != contexts[0]) {
                return new RankTable(members, contexts);
            }
        }
        return new RankTable(members, new int[] {contexts[0]});
    }

    public int size() {
        return members.size();
    }

    public int context(int rank) {
        return contexts[contexts.length == 1 ? 0 : rank];
    }
}
