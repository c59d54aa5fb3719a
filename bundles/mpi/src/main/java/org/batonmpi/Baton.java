package org.batonmpi;

import org.batonmpi.mpi.service.CurrentSession;
import org.batonmpi.mpi.service.CurrentTransports;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.session.OpenSession;

/** The way to Baton's own features from a plain program. In a container they are also OSGi services. */
public final class Baton {
    private Baton() {}

    /**
     * Gives access to the netmods that carry this rank's messages.
     *
     * @return a handle whose methods, except {@link Transports#describe}, need {@code MPI.Init} or an open session
     */
    public static Transports transports() {
        return new CurrentTransports();
    }

    /**
     * Gives access to this process's one session, without opening it.
     *
     * @return a handle, which is equivalent to every other
     */
    public static Session session() {
        return new CurrentSession();
    }

    /**
     * Names the communicator that a context belongs to, for tools that show the core's message queues.
     *
     * @param context the number by which the core tells one communicator's messages from another's
     * @return the communicator's name, or a text with its number if it has no name
     */
    public static String communicatorOf(int context) {
        OpenSession session = Lifecycle.currentOrNull();
        return session == null ? "context " + context : session.registry().describe(context);
    }
}
