package org.batonmpi.pmi;

import java.io.IOException;
import java.util.Arrays;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.Spawner;

/** Talks to Open MPI's {@code mpirun}, or to Slurm's pmix plugin, through the PMIx client library. */
final class PmixClient implements LauncherClient {
    private final PmixLibrary library;
    private final Job job;

    PmixClient(LaunchEnvironment environment) throws IOException {
        library = new PmixLibrary(Settings.ofProcess().text(PmiSettings.PMIX_LIBRARY));
        int rank = library.init();
        int size = library.number(PmixLibrary.WHOLE_JOB, "pmix.job.size", 0);
        // A library that cannot reach its server may pretend that the process is alone.
        if (!library.namespace().equals(environment.text("PMIX_NAMESPACE")) || rank < 0 || rank >= size) {
            throw new IOException("the PMIx library did not join job " + environment.text("PMIX_NAMESPACE") + "; set "
                    + PmiSettings.PMIX_LIBRARY.variable() + " to the libpmix.so that belongs to the launcher");
        }
        job = new Job(
                library.namespace().replace(' ', '_'),
                rank,
                size,
                library.number(rank, "pmix.lrank", 0),
                library.number(PmixLibrary.WHOLE_JOB, "pmix.local.size", 1),
                library.number(rank, "pmix.appnum", 0),
                "pmix",
                null);
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    public void put(String key, byte[] value) throws IOException {
        // One byte more, because PMIx drops an empty value.
        library.put("baton." + key, Arrays.copyOf(value, value.length + 1));
    }

    @Override
    public void barrier() throws IOException {
        library.fence();
    }

    @Override
    public byte[] get(int rank, String key) throws IOException {
        byte[] value = library.bytes(rank, "baton." + key);
        if (value == null || value.length == 0) {
            throw new IOException("rank " + rank + " has published no " + key);
        }
        return Arrays.copyOf(value, value.length - 1);
    }

    @Override
    public void abort(int status, String reason) throws IOException {
        LauncherClient.printAbortReason(job, reason);
        library.abort(status, reason);
    }

    @Override
    public void finish() throws IOException {
        FinalizeHook.schedule(library::finish);
    }

    @Override
    public void resume() {
        FinalizeHook.withdraw();
    }

    @Override
    public Spawner spawner() {
        return new NoSpawner("a PMIx launcher");
    }
}
