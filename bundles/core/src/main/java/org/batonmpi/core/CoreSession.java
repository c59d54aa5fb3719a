package org.batonmpi.core;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.batonmpi.core.control.SessionControlPlane;
import org.batonmpi.core.control.SessionHost;
import org.batonmpi.core.control.Workers;
import org.batonmpi.core.device.Engine;
import org.batonmpi.core.device.EngineDevice;
import org.batonmpi.core.device.EngineRoutes;
import org.batonmpi.core.memory.HostMemory;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.util.Log;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Routes;
import org.batonmpi.spi.device.SharedMemory;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;

/** One session: an engine in its real surroundings, from the first barrier to the last. */
final class CoreSession extends EngineDevice {
    private final ProcessManager launcher;
    private final Job job;
    private final SessionHost host;
    private final Engine engine;
    private final Routes routes;
    private final ControlPlane control;
    private final SharedMemory sharedMemory;
    private final Runnable onClosing;
    private final Runnable onClosed;
    private final Map<Integer, Peer> world = new ConcurrentHashMap<>();
    private final AtomicBoolean closing = new AtomicBoolean();
    private final AtomicBoolean released = new AtomicBoolean();
    private final CountDownLatch closed = new CountDownLatch(1);

    CoreSession(ProcessManager launcher, SessionHost host, Runnable onClosing, Runnable onClosed) throws IOException {
        super(host.engine());
        this.launcher = launcher;
        this.host = host;
        this.onClosing = onClosing;
        this.onClosed = onClosed;
        job = launcher.job();
        engine = host.engine();
        routes = new EngineRoutes(engine, this);
        control = new SessionControlPlane(host, this);
        sharedMemory =
                new HostMemory(engine.mappings(), host::isLocal, () -> host.allowsSharedMemory(routes.preferred()));
    }

    SessionHost host() {
        return host;
    }

    /** Meets the other ranks. */
    void join() throws IOException {
        launcher.onFailure(this::onDeath);
        if (host.join()) {
            List<Operation> contacts = new ArrayList<>();
            for (int rank = job.rank() + 1; rank < job.size(); rank++) {
                contacts.add(engine.connect(peer(rank)));
            }
            contacts.forEach(this::finish);
        }
    }

    private void onDeath(int rank) {
        Gate gate = engine.progress().gate();
        try {
            gate.awaitReserve(Long.MAX_VALUE);
            engine.onDeath(peer(rank).id());
        } catch (Error e) {
            gate.fail(e); // The news would be lost, and some wait would never end.
        }
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    public ProcessManager processManager() {
        return launcher;
    }

    @Override
    public Peer peer(int worldRank) {
        Peer peer = world.get(worldRank);
        if (peer == null) {
            peer = engine.peer(new ProcessId(host.self().job(), Objects.checkIndex(worldRank, job.size())));
            world.put(worldRank, peer);
        }
        return peer;
    }

    @Override
    public Routes routes() {
        return routes;
    }

    @Override
    public SharedMemory sharedMemory() {
        return sharedMemory;
    }

    @Override
    public ControlPlane control() {
        return control;
    }

    @Override
    public void close(Runnable onPeerStalled) {
        if (closing.getAndSet(true)) {
            return;
        }
        try {
            // After the barrier nobody posts a receive, and every message has a path to arrive on.
            try {
                await(engine.flush(onPeerStalled));
            } finally {
                launcher.barrier(); // The others wait there even for a rank whose engine has failed.
            }
            await(engine.close());
        } catch (IOException e) {
            throw new DeviceException(
                    DeviceException.Kind.OTHER, "lost the launcher while closing: " + e.getMessage(), e);
        } finally {
            release();
        }
    }

    /** Closes with the other ranks if they are closing too, and without them after a time limit. */
    void closeWithin(Duration limit) {
        if (!closing.get()) {
            Thread.ofPlatform().name("baton-close").daemon().start(() -> {
                try {
                    close(() -> {});
                } catch (DeviceException e) {
                    Log.debug(String.valueOf(e.getMessage()));
                }
            });
        }
        Workers.uninterruptibly(() -> closed.await(limit.toNanos(), TimeUnit.NANOSECONDS));
        release();
    }

    /** Lets go of everything, at once. */
    void release() {
        if (released.getAndSet(true)) {
            Workers.uninterruptibly(() -> closed.await(1, TimeUnit.MINUTES));
            return;
        }
        try {
            launcher.onFailure(null);
            onClosing.run();
            host.close();
        } finally {
            onClosed.run();
            closed.countDown();
        }
    }
}
