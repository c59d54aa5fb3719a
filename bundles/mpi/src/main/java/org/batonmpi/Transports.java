package org.batonmpi;

import java.util.List;
import java.util.Map;
import mpi.Comm;
import mpi.MPIException;
import org.batonmpi.spi.netmod.NetModInfo;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Which netmods carry this rank's messages. Any thread may call, also while messages are under way. A failure is an
 * {@link MPIException}, which never ends the job.
 */
@ProviderType
public interface Transports {
    /**
     * Moves every route of this rank that the netmod can carry, in both directions, and prefers it for later contacts.
     * Peers need not call anything. It returns when the routes have moved.
     *
     * @param netmod a name from {@link #available}, in any letter case, or {@code auto} for the cheapest to each peer
     * @throws MPIException if it cannot be used, with the routes as they were; or if a peer's request supersedes it
     */
    void use(String netmod);

    /**
     * Tells which netmod carries the messages to a rank. It connects to that rank first if need be.
     *
     * @param worldRank a rank of {@code MPI.COMM_WORLD}
     * @return the netmod's name, or {@code self} for this rank
     * @throws MPIException {@code ERR_RANK} if the rank is out of range; {@code ERR_PROC_FAILED} if it has died;
     *     {@code ERR_OTHER} if no netmod reaches it
     */
    String routeTo(int worldRank);

    /**
     * Does {@link #routeTo(int)} for a rank of any communicator, which may be a process of another job.
     *
     * @param comm the communicator
     * @param rank a rank that it can send to
     * @return the netmod's name, or {@code self} for this process
     */
    String routeTo(Comm comm, int rank);

    /**
     * Lists the netmods that are installed.
     *
     * @return their names, sorted
     * @throws MPIException if no session is open
     */
    List<String> available();

    /**
     * Tells which netmod is preferred for ranks that are contacted later.
     *
     * @return its name, or {@code auto}
     * @throws MPIException if no session is open
     */
    String preferred();

    /**
     * Says what each installed netmod can do on this host, or why it is unavailable. It needs no session.
     *
     * @return the descriptions, by the netmods' names
     * @throws MPIException {@code ERR_ARG} if a setting has a bad value
     */
    Map<String, NetModInfo> describe();
}
