package mpi;

import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.session.Lifecycle;
import org.jspecify.annotations.Nullable;

/** A communicator between two groups. The ranks in its calls are those of the remote group. */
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

    /** Returns the communicator to the group that spawned this job; a null one if none did, or once it is freed. */
    public static Intercomm getParent() {
        return new Intercomm(Lifecycle.current().parent());
    }

    /** Returns the number of ranks in the remote group. */
    public int getRemoteSize() {
        try {
            return Remote_size();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns the remote group. */
    public Group getRemoteGroup() {
        try {
            return Remote_group();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns a communicator of both groups. The one that passes false comes first. Collective. */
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
