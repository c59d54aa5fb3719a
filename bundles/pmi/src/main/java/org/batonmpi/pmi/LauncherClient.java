package org.batonmpi.pmi;

import java.io.IOException;
import java.util.function.IntConsumer;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;
import org.batonmpi.spi.process.Spawner;
import org.jspecify.annotations.Nullable;

/** One way of talking to a launcher. The methods are {@link ProcessManager}'s. */
interface LauncherClient {
    /** Prints why a rank aborts, for launchers that show only the status. */
    static void printAbortReason(Job job, String reason) {
        System.err.println("baton: rank " + job.rank() + " aborted the job: " + reason);
    }

    Job job();

    void put(String key, byte[] value) throws IOException;

    void barrier() throws IOException;

    byte[] get(int rank, String key) throws IOException;

    void abort(int status, String reason) throws IOException;

    void finish() throws IOException;

    /** Undoes {@link #finish}. */
    void resume() throws IOException;

    Spawner spawner();

    /** Does nothing where the launcher ends the job when a rank dies. */
    default void onFailure(@Nullable IntConsumer listener) throws IOException {}

    /** Lets go of whatever the next client of this process can do without. */
    default void release() throws IOException {}
}
