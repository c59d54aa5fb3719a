package org.batonmpi.mpi.comm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Peer;

/** The set operations on groups. */
public final class Groups {
    private Groups() {}

    public static int compare(Members a, Members b) {
        List<Peer> first = a.toList();
        List<Peer> second = b.toList();
        if (first.equals(second)) {
            return Constants.IDENT;
        }
        return new HashSet<>(first).equals(new HashSet<>(second)) ? Constants.SIMILAR : Constants.UNEQUAL;
    }

    public static int compare(Communicator a, Communicator b) {
        if (a == b) {
            return Constants.IDENT;
        }
        if (a.isInter() != b.isInter()) {
            return Constants.UNEQUAL;
        }
        int local = compare(a.local().members(), b.local().members());
        int remote = compare(a.remote().members(), b.remote().members());
        return Math.max(Constants.CONGRUENT, Math.max(local, remote));
    }

    public static Members union(Members a, Members b) {
        Set<Peer> all = new LinkedHashSet<>(a.toList());
        all.addAll(b.toList());
        return Members.of(new ArrayList<>(all));
    }

    public static Members intersection(Members a, Members b) {
        List<Peer> kept = a.toList();
        kept.retainAll(new HashSet<>(b.toList()));
        return Members.of(kept);
    }

    public static Members difference(Members a, Members b) {
        List<Peer> kept = a.toList();
        kept.removeAll(new HashSet<>(b.toList()));
        return Members.of(kept);
    }

    public static Members include(Members group, int[] ranks) {
        distinct(group, ranks);
        return group.select(ranks);
    }

    public static Members exclude(Members group, int[] ranks) {
        BitSet kept = distinct(group, ranks);
        kept.flip(0, group.size());
        return group.select(kept.stream().toArray());
    }

    /** Returns the ranks that triples of first, last and stride stand for. */
    public static int[] expand(Members group, int[][] ranges) {
        IntStream.Builder ranks = IntStream.builder();
        for (int[] range : Checks.given("the array of ranges", ranges)) {
            Checks.atLeast("a range", range.length, 3);
            int first = Checks.rank("a range's first rank", range[0], group.size());
            int last = range[1];
            int stride = range[2];
            if (stride == 0 || (stride > 0 ? last < first : last > first)) {
                throw new MPIException(
                        ErrorClass.ARG, "the stride of " + Arrays.toString(range) + " never gets to its end");
            }
            for (long rank = first; stride > 0 ? rank <= last : rank >= last; rank += stride) {
                ranks.add(Checks.rank("a rank in a range", (int) rank, group.size()));
            }
        }
        return ranks.build().toArray();
    }

    /** Returns each process's rank in another group, or {@code UNDEFINED}. */
    public static int[] translate(Members from, int[] ranks, Members to) {
        int[] result = Checks.given("the array of ranks", ranks).clone();
        for (int i = 0; i < result.length; i++) {
            if (result[i] != Constants.PROC_NULL) {
                Peer peer = from.get(Checks.rank("a rank to translate", result[i], from.size()));
                int rank = to.rankOf(peer);
                result[i] = rank < 0 ? Constants.UNDEFINED : rank;
            }
        }
        return result;
    }

    /** Returns the ranks in a communicator's group of all the members of a subgroup. */
    static int[] ranksIn(Members whole, Members part) {
        int[] ranks = translate(part, IntStream.range(0, part.size()).toArray(), whole);
        for (int i = 0; i < ranks.length; i++) {
            if (ranks[i] == Constants.UNDEFINED) {
                throw new MPIException(ErrorClass.GROUP, "rank " + i + " of the group is not in the communicator");
            }
        }
        return ranks;
    }

    private static BitSet distinct(Members group, int[] ranks) {
        BitSet seen = new BitSet();
        for (int rank : Checks.given("the array of ranks", ranks)) {
            if (seen.get(Checks.rank("a rank in the list", rank, group.size()))) {
                throw new MPIException(ErrorClass.RANK, "rank " + rank + " is in the list twice");
            }
            seen.set(rank);
        }
        return seen;
    }
}
