package org.batonmpi.mpi.rma;

import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.collective.Team;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/** What every rank has told the others about its part of a window. */
final class Cards {
    private static final int BYTES = 0;
    private static final int UNIT = 1;
    private static final int NO_LOCKS = 2;
    private static final int MUST_SHARE = 3;

    /** A region is three words: owner, key and offset. An owner of zero says that there is none. */
    private static final int MEMORY = 4;

    private static final int CONTROL = 7;
    private static final int WORDS = 10;

    private final long[] words;

    /** Exchanges them, collectively. */
    Cards(
            Team team,
            int ranks,
            long bytes,
            long unit,
            boolean noLocks,
            boolean mustShare,
            WindowMemory.@Nullable Location location) {
        long[] card = new long[WORDS];
        card[BYTES] = bytes;
        card[UNIT] = unit;
        card[NO_LOCKS] = noLocks ? 1 : 0;
        card[MUST_SHARE] = mustShare ? 1 : 0;
        if (location != null) {
            describe(card, MEMORY, location.memory());
            describe(card, CONTROL, location.control());
        }
        words = new long[WORDS * ranks];
        Collectives.allGather(team, card, 0, WORDS, Type.LONG, words, 0, WORDS, Type.LONG, null);
    }

    private static void describe(long[] card, int at, SharedRegion region) {
        card[at] = region.owner();
        card[at + 1] = region.key();
        card[at + 2] = region.offset();
    }

    long bytes(int rank) {
        return words[rank * WORDS + BYTES];
    }

    long unit(int rank) {
        return words[rank * WORDS + UNIT];
    }

    boolean refusesLocks(int rank) {
        return words[rank * WORDS + NO_LOCKS] != 0;
    }

    boolean mustShare(int rank) {
        return words[rank * WORDS + MUST_SHARE] != 0;
    }

    WindowMemory.@Nullable Location location(int rank) {
        int card = rank * WORDS;
        return words[card + MEMORY] == 0
                ? null
                : new WindowMemory.Location(region(card + MEMORY), region(card + CONTROL));
    }

    private SharedRegion region(int at) {
        return SharedRegion.of(words[at], words[at + 1], words[at + 2]);
    }
}
