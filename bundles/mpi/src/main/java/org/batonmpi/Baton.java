package org.batonmpi;

import org.batonmpi.mpi.service.CurrentSession;
import org.batonmpi.mpi.service.CurrentTransports;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.session.OpenSession;

/** The way to Baton's own features from a plain program. In a container they are also OSGi services. */
public final class Baton {
    private Baton() {}

    /** Returns the control of this rank's transports. Its methods need {@code MPI.Init} or an open session. */
    public static Transports transports() {
        return new CurrentTransports();
    }

    /** Returns a handle on this process's one session, without opening it. */
    public static Session session() {
        return new CurrentSession();
    }

    /** Names the communicator that a context in the core's queues belongs to, for tools that show those queues. */
    public static String communicatorOf(int context) {
        OpenSession session = Lifecycle.currentOrNull();
        return session == null ? "context " + context : session.registry().describe(context);
    }
}
