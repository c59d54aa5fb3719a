package org.batonmpi.core.device;

import org.batonmpi.core.lmt.LmtCounters;
import org.batonmpi.core.memory.MappingCache;
import org.batonmpi.core.message.Matcher;
import org.batonmpi.core.message.PostedReceives;
import org.batonmpi.core.message.UnexpectedMessages;
import org.batonmpi.core.offload.Lending;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.progress.Waiting;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.core.route.Router;
import org.batonmpi.core.stream.ReplayBudget;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.core.util.Log;
import org.batonmpi.core.util.Pool;
import org.batonmpi.core.vc.SharedParts;
import org.batonmpi.core.vc.Shutdown;
import org.batonmpi.core.vc.VcTable;
import org.batonmpi.core.vc.VirtualConnection;
import org.batonmpi.core.wire.Words;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Routes;
import org.jspecify.annotations.Nullable;

/**
 * One session's engine. It has no thread, clock or socket of its own. Its public methods take the lock themselves, and
 * are for the threads that serve it; the program's way in is an {@link EngineDevice}.
 */
public final class Engine {
    private static final int SPARE_SENDS = 4096;

    private final Settings settings;
    private final SharedParts parts;
    private final Progress progress;
    private final Router router;
    private final Shutdown shutdown;
    private final VcTable vcs;
    private final StallDetector stalls;
    private final Waiting waiting;
    private volatile boolean ended;

    /**
     * Makes an engine.
     *
     * @param crowded whether ranks outnumber cores, so that a waiting thread should not spin
     */
    public Engine(ProcessId self, Settings settings, Surroundings surroundings, boolean crowded) {
        this.settings = settings;
        Allocator allocator = surroundings.allocator();
        progress = Progress.create("rank " + self.rank(), surroundings, allocator);
        ReplayBudget replayBudget = new ReplayBudget(allocator, progress.timers());
        router = new Router(progress, settings, surroundings, replayBudget);
        PostedReceives posted = new PostedReceives(progress.completions());
        UnexpectedMessages unexpected =
                new UnexpectedMessages(progress, unexpectedBudget(settings, allocator), allocator);
        Matcher matcher = new Matcher(posted, unexpected, new Lending(posted, progress.poller()), progress.poller());
        parts = new SharedParts(
                self,
                progress,
                router,
                matcher,
                replayBudget,
                new MappingCache(surroundings::defer),
                new LmtCounters(),
                new Pool<>(SPARE_SENDS),
                new Words());
        shutdown = new Shutdown(progress);
        vcs = new VcTable(parts, shutdown);
        stalls = new StallDetector(progress, matcher, vcs, shutdown);
        waiting = new Waiting(progress, stalls, crowded);
    }

    /** The default must leave a small heap to the program. */
    private static long unexpectedBudget(Settings settings, Allocator allocator) {
        long bytes = settings.number(Setting.UNEXPECTED_BUDGET);
        return settings.isGiven(Setting.UNEXPECTED_BUDGET) ? bytes : Math.min(bytes, allocator.heapLimitBytes() / 3);
    }

    Settings settings() {
        return settings;
    }

    SharedParts parts() {
        return parts;
    }

    VcTable vcs() {
        return vcs;
    }

    StallDetector stalls() {
        return stalls;
    }

    Waiting waiting() {
        return waiting;
    }

    /** Returns the progress engine. */
    public Progress progress() {
        return progress;
    }

    /** Returns the mappings of the peers' shared buffers. */
    public MappingCache mappings() {
        return parts.mappings();
    }

    /** Returns the peer with this name, which is held for the whole session if it is of this job. */
    public Peer peer(ProcessId id) {
        return progress.unconditionally(() -> vcs.get(id));
    }

    /** Polls once and runs the continuations that are due. Tells whether anything happened. */
    public boolean step() {
        if (progress.gate().hasFailed() && !ended && progress.gate().hasReserve()) {
            leave();
        }
        return progress.step();
    }

    /** Leaves the job after a failure. A peer that calls is told the cause. */
    private void leave() {
        DeviceException failure = progress.gate().failure();
        Log.error(String.valueOf(failure.getMessage()), failure);
        try {
            end(failure);
        } finally {
            progress.wakeParked();
        }
    }

    /** Runs the timers: heartbeats, silent paths, redials and time limits. */
    public void maintain() {
        Gate gate = progress.gate();
        gate.enterUnchecked();
        try {
            long elapsedNs = progress.timers().tick();
            if (!gate.hasFailed() && gate.hasReserve()) {
                runTimers(progress.timers().nowNs(), elapsedNs);
                progress.poller().runTasksInReserve();
            }
        } catch (Error e) {
            throw gate.fail(e);
        } finally {
            gate.exit();
        }
    }

    /** Timers run while the program fills the heap, too. They only mark work to be done, so they may stop anywhere. */
    private void runTimers(long nowNs, long elapsedNs) {
        try {
            for (Transport transport : router.transportsInUse()) {
                transport.maintain(nowNs);
            }
            vcs.maintain(elapsedNs);
            parts.mappings().sweep(nowNs);
            progress.poller().releaseIdleTask();
        } catch (OutOfMemoryError e) {
            // The next tick does the rest.
        }
    }

    /** Offers a netmod. Routes for which it is the better choice move to it. */
    public void add(Transport transport) {
        progress.unconditionally(() -> router.add(transport));
    }

    /** Starts to move everything off a netmod. The operation ends when its last connection has closed. */
    public Operation retire(Transport transport) {
        return progress.unconditionally(() -> router.retire(transport));
    }

    /** Closes the connections of a retiring netmod at once. The streams go on elsewhere, with nothing lost. */
    public void fence(Transport transport) {
        progress.unconditionally(() -> transport.breakPaths("its bundle stopped before the peer had answered"));
    }

    /** Starts {@link Routes#use}. The operation ends when the routes have moved. One may be under way at a time. */
    public Operation use(String netmod) {
        return progress.locked(() -> router.use(netmod));
    }

    /** Returns the answering side of a peer's attempt to connect, or null if the peer should try again later. */
    public @Nullable ConnectAttempt admit(ProcessId peer, ConnectAttempt.Request request) {
        return progress.<@Nullable ConnectAttempt>unconditionally(
                () -> vcs.get(peer).route().connector().admit(request));
    }

    /** Connects to a peer. The operation ends when messages can flow. */
    public Operation connect(Peer peer) {
        return progress.locked(
                () -> ((VirtualConnection) peer).route().connector().awaitPath());
    }

    /** Takes the launcher's word that a peer has died. */
    public void onDeath(ProcessId peer) {
        progress.unconditionally(() -> vcs.get(peer).onDeath());
    }

    /** See {@link Shutdown#flush}. */
    public Operation flush(Runnable onPeerStalled) {
        return progress.locked(() -> {
            router.stopUpgrading();
            return shutdown.flush(vcs.contacted(), onPeerStalled);
        });
    }

    /** Starts to close every VC. The operation ends when all are closed. */
    public Operation close() {
        return progress.locked(() -> shutdown.closeAll(vcs.contacted()));
    }

    /** Ends the session at once: closes what is open and fails what is pending. */
    public void terminate() {
        Gate gate = progress.gate();
        end(
                gate.hasFailed()
                        ? gate.failure()
                        : new DeviceException(DeviceException.Kind.CLOSED, "the MPI session has been closed"));
    }

    private void end(DeviceException reason) {
        ended = true;
        progress.unconditionally(() -> {
            // Scheduled first, so that the connections close whatever a half-changed queue does below.
            vcs.close(reason);
            try {
                router.close(reason);
                parts.matcher().close(reason);
            } finally {
                progress.poller().runTasks();
                parts.mappings().close();
            }
        });
        progress.completions().run();
    }
}
