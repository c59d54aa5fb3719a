package org.batonmpi.mpi.io;

/** Carries out an access that all ranks make together: merged where that pays, and otherwise each on its own. */
final class CollectiveAccess {
    /** From this size on, a piece is worth a system call of its own. */
    private static final int LARGE_PIECE_BYTES = 64 << 10;

    /** Where less than one part in this many of a range is touched, pieces seldom have neighbours to merge with. */
    private static final int SPARSE = 16;

    /** What each rank tells the others. */
    private static final int START = 0;

    private static final int END = 1;
    private static final int BYTES = 2;
    private static final int PIECE_BYTES = 3;
    private static final int AGGREGATORS = 4;
    private static final int STRIPE_BYTES = 5;
    private static final int FIELDS = 6;

    private CollectiveAccess() {}

    /** Returns the number of this rank's bytes moved. */
    static long run(FileGroup group, Storage storage, Access asked, Hints hints, boolean atomic) {
        View view = asked.view();
        // Only a lock around one rank's whole access makes it atomic.
        boolean merges = hints.merges() && !atomic && view.isAscending() && group.size() > 1;
        Access access = group.each(() -> merges && !asked.writes() ? asked.before(storage.size()) : asked);
        boolean empty = access.bytes() == 0;
        long[] all = group.gather(
                empty ? 0 : access.firstOffset(),
                empty ? 0 : access.endOffset(),
                access.bytes(),
                Math.min(view.pieceBytes(), access.bytes()),
                merges ? hints.aggregators() : 0,
                hints.stripeBytes());
        if (!paysToMerge(all)) {
            return group.each(() -> IndependentAccess.run(storage, access, atomic));
        }
        new TwoPhase(group, storage, access, (int) all[AGGREGATORS], (int) all[STRIPE_BYTES]).run();
        return access.bytes();
    }

    /** Tells whether all ranks are willing, and their pieces are small, dense and among each other. */
    private static boolean paysToMerge(long[] all) {
        long start = Long.MAX_VALUE;
        long end = 0;
        long bytes = 0;
        long pieces = 0;
        double spans = 0;
        for (int at = 0; at < all.length; at += FIELDS) {
            if (all[at + AGGREGATORS] == 0) {
                return false;
            }
            if (all[at + BYTES] > 0) {
                start = Math.min(start, all[at + START]);
                end = Math.max(end, all[at + END]);
                bytes += all[at + BYTES];
                pieces += all[at + BYTES] / all[at + PIECE_BYTES];
                spans += (double) (all[at + END] - all[at + START]);
            }
        }
        return pieces > 0
                && bytes / pieces < LARGE_PIECE_BYTES
                && spans > (double) (end - start)
                && bytes >= (end - start) / SPARSE;
    }
}
