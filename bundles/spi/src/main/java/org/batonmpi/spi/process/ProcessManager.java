package org.batonmpi.spi.process;

import java.io.IOException;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The launcher, as a rank sees it. One is registered as an OSGi service. Any thread may call, and calls block. The
 * connection to the launcher is made at the first need and outlives sessions.
 */
@ConsumerType
public interface ProcessManager {
    /**
     * Joins the job, unless this process already has.
     *
     * @throws IOException if a launcher started the process and cannot be talked to
     */
    Job job() throws IOException;

    /** Counts the sessions of this process, from zero. Every rank opens them in the same order. */
    int nextSession();

    /** Stores a value that others can read after the next barrier. Keys have under 48 characters and no spaces. */
    void put(String key, byte[] value) throws IOException;

    /** Waits for every living rank of the job. */
    void barrier() throws IOException;

    /** Returns what a rank put before a barrier; throws if there is no such value. */
    byte[] get(int rank, String key) throws IOException;

    /** Reports ranks that have died to the listener, on any thread, where the launcher tells. Null stops it. */
    void onFailure(@Nullable IntConsumer listener);

    /** Asks the launcher to end the job with this status. It does not exit this process, and does not throw. */
    void abort(int status, String reason);

    /** Tells the launcher that this process has done with MPI and may exit. */
    void finish() throws IOException;

    /** Returns the launcher's support for dynamic processes. Its methods throw where the launcher has none. */
    Spawner spawner();
}
