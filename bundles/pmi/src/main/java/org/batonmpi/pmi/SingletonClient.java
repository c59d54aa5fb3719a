package org.batonmpi.pmi;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.Spawner;
import org.jspecify.annotations.Nullable;

/** The job of a process that nothing launched. */
final class SingletonClient implements LauncherClient, Spawner {
    private final Map<String, byte[]> values = new ConcurrentHashMap<>();
    private final Map<String, String> names = new ConcurrentHashMap<>();
    private final Job job;

    SingletonClient() {
        String id = LaunchEnvironment.recall("singleton");
        if (id == null) {
            id = Long.toHexString(ThreadLocalRandom.current().nextLong());
            LaunchEnvironment.remember("singleton", id);
        }
        job = new Job(id, 0, 1, 0, 1, 0, Job.NO_LAUNCHER, null);
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    public void put(String key, byte[] value) {
        values.put(key, value.clone());
    }

    @Override
    public void barrier() {}

    @Override
    public byte[] get(int rank, String key) throws IOException {
        byte[] value = rank == 0 ? values.get(key) : null;
        if (value == null) {
            throw new IOException("rank " + rank + " has published no " + key);
        }
        return value.clone();
    }

    @Override
    public void abort(int status, String reason) {}

    @Override
    public void finish() {}

    @Override
    public void resume() {}

    @Override
    public Spawner spawner() {
        return this;
    }

    @Override
    public void spawn(List<Program> programs, String parentPort) throws IOException {
        throw new IOException("spawning needs a launcher: start this program with baton run -n 1");
    }

    @Override
    public void publish(String service, String port) throws IOException {
        if (names.putIfAbsent(service, port) != null) {
            throw new IOException("the name '" + service + "' is already published");
        }
    }

    @Override
    public void unpublish(String service) throws IOException {
        if (names.remove(service) == null) {
            throw new IOException("the name '" + service + "' is not published");
        }
    }

    @Override
    public @Nullable String lookup(String service) {
        return names.get(service);
    }
}
