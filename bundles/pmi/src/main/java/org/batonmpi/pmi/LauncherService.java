package org.batonmpi.pmi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;
import org.batonmpi.spi.process.Spawner;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** The process manager of this JVM. It joins the job at the first need. */
@Component(service = ProcessManager.class)
public final class LauncherService implements ProcessManager {
    private final LaunchEnvironment environment = new LaunchEnvironment(System.getenv());
    private @Nullable LauncherClient client;
    private boolean finished;

    /** Makes one. Declarative Services calls this. */
    public LauncherService() {}

    @Deactivate
    synchronized void deactivate() throws IOException {
        if (client != null) {
            client.release();
            client = null;
        }
    }

    private synchronized LauncherClient client() throws IOException {
        if (client == null) {
            client = Launchers.join(environment);
            client.resume();
        }
        return client;
    }

    @Override
    public Job job() throws IOException {
        return client().job();
    }

    @Override
    public synchronized int nextSession() {
        try {
            String name = "sessions." + job().id();
            int session = Integer.parseInt(Objects.requireNonNullElse(LaunchEnvironment.recall(name), "0"));
            LaunchEnvironment.remember(name, Integer.toString(session + 1));
            if (finished) {
                finished = false;
                client().resume();
            }
            return session;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void put(String key, byte[] value) throws IOException {
        client().put(key, value);
    }

    @Override
    public void barrier() throws IOException {
        client().barrier();
    }

    @Override
    public byte[] get(int rank, String key) throws IOException {
        return client().get(rank, key);
    }

    @Override
    public void onFailure(@Nullable IntConsumer listener) {
        try {
            client().onFailure(listener);
        } catch (IOException e) {
            warn("cannot hear of failed ranks", e);
        }
    }

    @Override
    public void abort(int status, String reason) {
        try {
            client().abort(status, reason);
        } catch (IOException e) {
            warn("cannot ask the launcher to end the job", e);
        }
    }

    @Override
    public synchronized void finish() throws IOException {
        if (!finished) {
            client().finish();
            finished = true;
        }
    }

    @Override
    public Spawner spawner() {
        try {
            return client().spawner();
        } catch (IOException e) {
            return new NoSpawner("a launcher that failed: " + e.getMessage());
        }
    }

    private static void warn(String what, IOException cause) {
        System.getLogger("org.batonmpi.pmi").log(System.Logger.Level.WARNING, what + ": " + cause.getMessage());
    }
}
