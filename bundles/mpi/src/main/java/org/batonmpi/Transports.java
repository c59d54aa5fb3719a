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

    /** Returns the netmod that carries messages to a rank, connecting first if need be; {@code self} for this rank. */
    String routeTo(int worldRank);

    /** Does {@link #routeTo(int)} for a rank of any communicator, which may be a process of another job. */
    String routeTo(Comm comm, int rank);

    /** Returns the names of the netmods present, sorted. */
    List<String> available();

    /** Returns the netmod that later contacts prefer, or {@code auto}. */
    String preferred();

    /** Says what each netmod present can do here, or why it is unavailable, by name. It needs no session. */
    Map<String, NetModInfo> describe();
}
