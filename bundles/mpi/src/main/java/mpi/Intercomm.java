package mpi;

import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.session.Lifecycle;
import org.jspecify.annotations.Nullable;

/**
 * A communicator between two groups. The ranks in its calls are those of the remote group.
 *
 * <p>In a collective call that has a root, the root passes {@code MPI.ROOT}, the other ranks of its group pass
 * {@code MPI.PROC_NULL}, and the ranks of the other group pass the root's rank. No collective can work in place.
 */
public final class Intercomm extends Comm {
    Intercomm(@Nullable Communicator core) {
        super(core);
    }

    @Override
    public Intercomm clone() {
        return (Intercomm) super.clone();
    }

    @Override
    public Intercomm dup() {
        return (Intercomm) super.dup();
    }

    @Override
    public Intercomm iDup() {
        return (Intercomm) super.iDup();
    }

    @Override
    public Intercomm dupWithInfo(@Nullable Info info) {
        return (Intercomm) super.dupWithInfo(info);
    }

    @Override
    Intercomm blank() {
        return new Intercomm(null);
    }

    /**
     * Returns the communicator to the group that spawned this job. The call does not communicate.
     *
     * @return the intercommunicator, which is a null one if nobody spawned this job or if it has been freed
     */
    public static Intercomm getParent() {
        return new Intercomm(Lifecycle.current().parent());
    }

    /**
     * Returns the size of the other group.
     *
     * @return the number of ranks that this communicator can send to
     * @throws MPIException {@code ERR_COMM} if the communicator is null or has been freed
     */
    public int getRemoteSize() {
        try {
            return Remote_size();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Returns the other group.
     *
     * @return its members, in the order of their ranks
     * @throws MPIException {@code ERR_COMM} if the communicator is null or has been freed
     */
    public Group getRemoteGroup() {
        try {
            return Remote_group();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Makes one communicator of both groups. The call is collective over both.
     *
     * @param high the same at all ranks of a group; the group that passes false gets the lower ranks, and if both pass
     *     the same value, Baton chooses
     * @return the new intracommunicator
     * @throws MPIException one of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public Intracomm merge(boolean high) {
        try {
            return Merge(high);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The mpiJava form of {@link #getRemoteSize}. */
    public int Remote_size() {
        return core().remote().size();
    }

    /** The mpiJava form of {@link #getRemoteGroup}. */
    public Group Remote_group() {
        return new Group(core().remote().members());
    }

    /** The mpiJava form of {@link #merge}. */
    public Intracomm Merge(boolean high) {
        try {
            return new Intracomm(factory().merge(high));
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }
}
