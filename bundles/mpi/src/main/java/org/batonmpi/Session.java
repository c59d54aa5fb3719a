package org.batonmpi;

import mpi.Intracomm;
import mpi.MPIException;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A handle on the job for a long-lived host, in place of {@code MPI.Init} and {@code MPI.Finalize}. While it is open
 * all of package {@code mpi} works, and errors are thrown and never end the process.
 *
 * <p>A process has one session, which all handles share. Opening and closing are collective over the job, and may be
 * repeated. No message, communicator or request survives from one opening to the next.
 */
@ProviderType
public interface Session extends AutoCloseable {
    /**
     * Opens it, together with the other ranks.
     *
     * @return this handle, for try-with-resources
     * @throws MPIException if it is open, if {@code MPI.Finalize} has been called, or if the job cannot be joined
     */
    Session open();

    /** Tells whether it is open. */
    boolean isOpen();

    /**
     * Returns the communicator of all ranks.
     *
     * @return {@code MPI.COMM_WORLD}
     * @throws MPIException if the session is not open
     */
    Intracomm world();

    /** Returns the control of this rank's transports. */
    Transports transports();

    /**
     * Waits for every rank to close too, and releases the connections. The call is collective over the job. It does
     * nothing if the session is not open.
     *
     * @throws MPIException if the launcher cannot be told, or with the error of a freed receive that has failed
     */
    @Override
    void close();
}
