package org.batonmpi.mpi.rma;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.collective.Team;
import org.batonmpi.mpi.comm.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.SharedBuffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/** What every rank has told about its window, and the targets that this process has made from that. */
final class Directory {
    private static final int BYTES = 0;
    private static final int UNIT = 1;
    private static final int NO_LOCKS = 2;
    private static final int MEMORY = 3;
    private static final int CONTROL = 6;
    private static final int WORDS = 9;

    final Control control;
    private final Channel channel;
    private final Regions.@Nullable Region own;
    private final boolean mustMap;
    private final long[] cards;
    private final @Nullable Target[] targets;

    /**
     * Exchanges the descriptions, collectively.
     *
     * @param own this rank's memory; null for a dynamic window
     * @param mustMap whether to map peers' memory even if the user asked for a network
     */
    Directory(Team team, Channel channel, Regions.@Nullable Region own, long unit, boolean noLocks, boolean mustMap) {
        this.channel = channel;
        this.own = own;
        this.mustMap = mustMap;
        this.cards = new long[WORDS * channel.size()];
        this.targets = new Target[channel.size()];
        SharedRegion memory = own == null ? null : own.memory().shared();
        MemorySegment words = memory == null ? null : SharedBuffers.tryShare(Control.BYTES);
        this.control = new Control(words != null ? words : Arena.ofAuto().allocate(Control.BYTES, 64), channel);
        long[] card = new long[WORDS];
        card[BYTES] = own == null ? Long.MAX_VALUE : own.bytes();
        card[UNIT] = unit;
        card[NO_LOCKS] = noLocks ? 1 : 0;
        if (memory != null && words != null) {
            describe(card, MEMORY, memory);
            describe(card, CONTROL, Objects.requireNonNull(Buffers.memory(words).shared()));
        }
        Collectives.allGather(team, card, 0, WORDS, Type.LONG, cards, 0, WORDS, Type.LONG, null);
    }

    private static void describe(long[] card, int at, SharedRegion region) {
        card[at] = region.owner();
        card[at + 1] = region.key();
        card[at + 2] = region.offset();
    }

    boolean refusesLocks(int rank) {
        return cards[rank * WORDS + NO_LOCKS] != 0;
    }

    /** Returns a target if it has been used. */
    @Nullable
    Target known(int rank) {
        return targets[rank];
    }

    Target target(int rank) {
        if (rank < 0 || rank >= targets.length) {
            throw new MPIException(ErrorClass.RANK, "rank " + rank + " is not one of the window's " + targets.length);
        }
        Target target = targets[rank];
        return target != null ? target : reach(rank);
    }

    private synchronized Target reach(int rank) {
        Target target = targets[rank];
        if (target == null) {
            target = make(rank);
            // Other threads read the slot without synchronising, and must not see a half-built target.
            VarHandle.releaseFence();
            targets[rank] = target;
        }
        return target;
    }

    private Target make(int rank) {
        int card = rank * WORDS;
        long bytes = cards[card + BYTES];
        long unit = cards[card + UNIT];
        if (rank == channel.rank() && own != null) {
            return new MappedTarget(channel, rank, bytes, unit, own.memory(), 0, control);
        }
        Data memory = mustMap || SharedBuffers.mayBypass(channel.device()) ? map(card + MEMORY) : null;
        Data words = memory == null ? null : map(card + CONTROL);
        if (memory == null || words == null) {
            return new MessageTarget(channel, rank, bytes, unit);
        }
        Control theirs = new Control(Objects.requireNonNull(words.segment()), channel);
        return new MappedTarget(channel, rank, bytes, unit, memory, cards[card + MEMORY + 2], theirs);
    }

    private @Nullable Data map(int at) {
        return cards[at] == 0 ? null : SharedBuffers.tryOpen(SharedRegion.of(cards[at], cards[at + 1], 0));
    }
}
