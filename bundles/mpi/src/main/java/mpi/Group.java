package mpi;

import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.comm.Groups;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of processes. No call here communicates.
 *
 * <p>The {@linkplain mpi package} defines buffers, items, collective calls and the errors that many calls share.
 */
public final class Group implements Freeable {
    private volatile @Nullable Members members;

    Group(@Nullable Members members) {
        this.members = members;
    }

    Members members() {
        Members own = members;
        if (own == null) {
            throw new MPIException(ErrorClass.GROUP, "the group is null, or has been freed");
        }
        return own;
    }

    /**
     * Returns the size of the group.
     *
     * @return the number of members, which may be 0
     * @throws MPIException {@code ERR_GROUP} if a group has been freed
     */
    public int getSize() {
        try {
            return Size();
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Returns this process's place in the group.
     *
     * @return its rank, or {@code MPI.UNDEFINED} if it is not a member
     * @throws MPIException {@code ERR_GROUP} if a group has been freed
     */
    public int getRank() {
        try {
            return Rank();
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    @Override
    public void free() {
        if (this != MPI.GROUP_EMPTY) {
            members = null;
        }
    }

    /** Tells whether it has been freed. */
    public boolean isNull() {
        return members == null;
    }

    /**
     * Finds the ranks that some members of one group have in another.
     *
     * @param group1 the first group
     * @param ranks1 ranks in the first group; {@code MPI.PROC_NULL} translates to itself
     * @param group2 the second group
     * @return for each given rank, the same process's rank in the second group, or {@code MPI.UNDEFINED} if it is not
     *     there
     * @throws MPIException {@code ERR_RANK} if a rank is out of range; {@code ERR_GROUP} if a group has been freed
     */
    public static int[] translateRanks(Group group1, int[] ranks1, Group group2) {
        try {
            return Translate_ranks(group1, ranks1, group2);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Compares two groups.
     *
     * @param group1 the first group
     * @param group2 the second group
     * @return {@code MPI.IDENT} if they have the same members in the same order, {@code SIMILAR} if only the order
     *     differs, and otherwise {@code UNEQUAL}
     * @throws MPIException {@code ERR_GROUP} if a group has been freed
     */
    public static int compare(Group group1, Group group2) {
        try {
            return Compare(group1, group2);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Makes the group of the processes that are in either group.
     *
     * @param group1 the first group
     * @param group2 the second group
     * @return the members of the first, followed by the other members of the second
     * @throws MPIException {@code ERR_GROUP} if a group has been freed
     */
    public static Group union(Group group1, Group group2) {
        try {
            return Union(group1, group2);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Makes the group of the processes that are in both groups.
     *
     * @param group1 the first group
     * @param group2 the second group
     * @return those members, in the order of the first group
     * @throws MPIException {@code ERR_GROUP} if a group has been freed
     */
    public static Group intersection(Group group1, Group group2) {
        try {
            return Intersection(group1, group2);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Makes the group of the processes that are in the first group and not in the second.
     *
     * @param group1 the first group
     * @param group2 the second group
     * @return those members, in the order of the first group
     * @throws MPIException {@code ERR_GROUP} if a group has been freed
     */
    public static Group difference(Group group1, Group group2) {
        try {
            return Difference(group1, group2);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Makes a group of some of the members.
     *
     * @param ranks the ranks to keep
     * @return the new group, whose rank i is the member {@code ranks[i]}
     * @throws MPIException {@code ERR_RANK} if a rank is out of range or occurs twice; {@code ERR_GROUP} if a group has
     *     been freed
     */
    public Group incl(int[] ranks) {
        try {
            return Incl(ranks);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Makes a group without some of the members.
     *
     * @param ranks the ranks to leave out
     * @return the new group, whose members keep their order
     * @throws MPIException {@code ERR_RANK} if a rank is out of range or occurs twice; {@code ERR_GROUP} if a group has
     *     been freed
     */
    public Group excl(int[] ranks) {
        try {
            return Excl(ranks);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Does {@link #incl} for ranges of ranks.
     *
     * @param ranges triples of a first rank, a last rank and a stride, which may be negative
     * @return the new group
     * @throws MPIException {@code ERR_ARG} if a stride never reaches the last rank; {@code ERR_RANK} if a rank is out
     *     of range or occurs twice; {@code ERR_GROUP} if a group has been freed
     */
    public Group rangeIncl(int[][] ranges) {
        try {
            return Range_incl(ranges);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does {@link #excl} for ranges, each a first rank, a last rank and a stride. */
    public Group rangeExcl(int[][] ranges) {
        try {
            return Range_excl(ranges);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** The mpiJava form of {@link #getSize}. */
    public int Size() {
        return members().size();
    }

    /** The mpiJava form of {@link #getRank}. */
    public int Rank() {
        Device device = Lifecycle.current().device();
        int rank = members().rankOf(device.peer(device.job().rank()));
        return rank < 0 ? Constants.UNDEFINED : rank;
    }

    /** The mpiJava form of {@link #translateRanks}. */
    public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2) {
        return Groups.translate(group1.members(), ranks1, group2.members());
    }

    /** The mpiJava form of {@link #compare}. */
    public static int Compare(Group group1, Group group2) {
        return Groups.compare(group1.members(), group2.members());
    }

    /** The mpiJava form of {@link #union}. */
    public static Group Union(Group group1, Group group2) {
        return new Group(Groups.union(group1.members(), group2.members()));
    }

    /** The mpiJava form of {@link #intersection}. */
    public static Group Intersection(Group group1, Group group2) {
        return new Group(Groups.intersection(group1.members(), group2.members()));
    }

    /** The mpiJava form of {@link #difference}. */
    public static Group Difference(Group group1, Group group2) {
        return new Group(Groups.difference(group1.members(), group2.members()));
    }

    /** The mpiJava form of {@link #incl}. */
    public Group Incl(int[] ranks) {
        return new Group(Groups.include(members(), ranks));
    }

    /** The mpiJava form of {@link #excl}. */
    public Group Excl(int[] ranks) {
        return new Group(Groups.exclude(members(), ranks));
    }

    /** The mpiJava form of {@link #rangeIncl}. */
    public Group Range_incl(int[][] ranges) {
        return Incl(Groups.expand(members(), ranges));
    }

    /** The mpiJava form of {@link #rangeExcl}. */
    public Group Range_excl(int[][] ranges) {
        return Excl(Groups.expand(members(), ranges));
    }
}
