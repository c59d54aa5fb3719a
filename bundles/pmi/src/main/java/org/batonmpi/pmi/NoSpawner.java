package org.batonmpi.pmi;

import java.io.IOException;
import java.util.List;
import org.batonmpi.spi.process.Spawner;
import org.jspecify.annotations.Nullable;

/** Refuses dynamic processes under a launcher where Baton has none. */
final class NoSpawner implements Spawner {
    private final String launcher;

    NoSpawner(String launcher) {
        this.launcher = launcher;
    }

    @Override
    public void spawn(List<Program> programs, String parentPort) throws IOException {
        throw refusal();
    }

    @Override
    public void publish(String service, String port) throws IOException {
        throw refusal();
    }

    @Override
    public void unpublish(String service) throws IOException {
        throw refusal();
    }

    @Override
    public @Nullable String lookup(String service) throws IOException {
        throw refusal();
    }

    private IOException refusal() {
        return new IOException(
                "spawning and published names need baton run or Hydra's mpiexec; this job runs under " + launcher);
    }
}
