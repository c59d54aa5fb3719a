package org.batonmpi.mpi.rma;

import org.batonmpi.mpi.collective.CollectiveState;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/** What every rank has told the others about its part of a window. */
final class WindowDescriptors {
    private static final int BYTES = 0;
    private static final int UNIT = 1;
    private static final int NO_LOCKS = 2;
    private static final int MUST_SHARE = 3;

    /** A region is three words: owner, key and offset. An owner of zero says that there is none. */
    private static final int MEMORY = 4;

    private static final int LOCK_WORDS = 7;
    private static final int WORDS = 10;

    private final long[] words;

    /** Exchanges them, collectively. */
    WindowDescriptors(
            CollectiveState state,
            int ranks,
            long bytes,
            long unit,
            boolean noLocks,
            boolean mustShare,
            WindowMemory.@Nullable Location location) {
        long[] descriptor = new long[WORDS];
        descriptor[BYTES] = bytes;
        descriptor[UNIT] = unit;
        descriptor[NO_LOCKS] = noLocks ? 1 : 0;
        descriptor[MUST_SHARE] = mustShare ? 1 : 0;
        if (location != null) {
            describe(descriptor, MEMORY, location.memory());
            describe(descriptor, LOCK_WORDS, location.lockWords());
        }
        words = new long[WORDS * ranks];
        Collectives.allGather(state, descriptor, 0, WORDS, Type.LONG, words, 0, WORDS, Type.LONG, null);
    }

    private static void describe(long[] descriptor, int at, SharedRegion region) {
        descriptor[at] = region.owner();
        descriptor[at + 1] = region.key();
        descriptor[at + 2] = region.offset();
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
        int descriptor = rank * WORDS;
        return words[descriptor + MEMORY] == 0
                ? null
                : new WindowMemory.Location(region(descriptor + MEMORY), region(descriptor + LOCK_WORDS));
    }

    private SharedRegion region(int at) {
        return SharedRegion.of(words[at], words[at + 1], words[at + 2]);
    }
}
