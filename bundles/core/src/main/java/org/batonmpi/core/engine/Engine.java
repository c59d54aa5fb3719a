package org.batonmpi.core.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.batonmpi.core.memory.MappingCache;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Routes;
import org.jspecify.annotations.Nullable;

/**
 * One session's progress engine. Its parts are the other classes of this package; all their state is guarded by the one
 * lock. The public methods take the lock themselves, and are for the threads that serve the engine.
 */
public final class Engine {
    private static final long MAINTENANCE_NS = 50_000_000;
    private static final long BLOCKED_NAP_NS = 1_000_000;

    final ProcessId self;
    final Settings settings;
    final Surroundings surroundings;
    final EngineLock lock = new EngineLock();
    final Words outgoing = new Words();
    final Completions completions = new Completions(this);
    final PacketHandlers handlers = new PacketHandlers(this);
    final Sender sender = new Sender(this);
    final Serving serving = new Serving(this);
    final Transfers transfers = new Transfers(this);
    final Closing closing = new Closing(this);
    final Failures failures = new Failures(this);
    final Parking parking = new Parking(this);
    final MappingCache mappings;
    final Inbox inbox;
    final Cutover cutover;
    final Router router;
    final Waiting waiting;

    final Map<ProcessId, Vc> vcs = new LinkedHashMap<>();
    /** The VCs that have been in use. */
    final Set<Vc> contacted = new LinkedHashSet<>();

    private final ArrayDeque<Vc> listed = new ArrayDeque<>();
    private Transport[] polled = {};
    private long maintainedNs;
    private long dueNs;
    private boolean asleep;

    /** Counts polls, so that the background thread can tell whether the program is making progress itself. */
    int polls;
    /** Counts what has been done beside polling netmods. */
    int work;
    /** Whether a netmod may be holding packets back until the next poll. */
    boolean held;
    /** Set once a path has offered receive offload. */
    @Nullable
    Lending lending;

    /** What operations fail with once the session has ended. */
    @Nullable
    DeviceException ended;

    /**
     * Makes an engine.
     *
     * @param crowded whether ranks outnumber cores, so that a waiting thread should not spin
     */
    public Engine(ProcessId self, Settings settings, Surroundings surroundings, boolean crowded) {
        this.self = self;
        this.settings = settings;
        this.surroundings = surroundings;
        mappings = new MappingCache(surroundings::defer);
        inbox = new Inbox(this);
        cutover = new Cutover(this);
        router = new Router(this);
        waiting = new Waiting(this, crowded);
        maintainedNs = surroundings.nowNs();
        dueNs = maintainedNs + MAINTENANCE_NS;
    }

    /** Returns the mappings of the peers' shared buffers. */
    public MappingCache mappings() {
        return mappings;
    }

    /** Returns the peer with this name, which is held for the whole session if it is of this job. */
    public Peer peer(ProcessId id) {
        return locked(() -> vc(id));
    }

    Vc vc(ProcessId id) {
        Vc vc = vcs.get(id);
        if (vc == null) {
            vc = new Vc(this, id);
            vc.close.holds = id.job().equals(self.job()) ? 1 : 0;
            vc.failure = ended;
            vcs.put(id, vc);
        }
        return vc;
    }

    /** Takes the lock for the program, whose call may change what the background thread should be waiting for. */
    void enter() {
        lock.lock();
        if (asleep) {
            rouse();
        }
    }

    private void rouse() {
        asleep = false;
        surroundings.summon();
    }

    <T extends @Nullable Object> T locked(Supplier<T> task) {
        enter();
        try {
            T result = task.get();
            serve();
            return result;
        } finally {
            lock.unlock();
        }
    }

    /** Runs a task with the lock held. */
    public void exclusively(Runnable task) {
        enter();
        try {
            task.run();
            serve();
        } finally {
            lock.unlock();
        }
    }

    /** Polls every netmod that has a connection and serves the VCs. Tells whether anything happened. */
    boolean poll() {
        polls++;
        held = false;
        int before = work;
        for (Transport transport : polled) {
            try {
                work += transport.endpoint().poll();
            } catch (RuntimeException | LinkageError e) {
                cutover.breakAll(transport, "the netmod threw " + e);
            }
        }
        if (work == before && transfers.canFetch()) {
            transfers.fetch(); // Only now: a busy program is likely to post the receive in a moment.
        }
        serve();
        return work != before;
    }

    void list(Vc vc) {
        if (!vc.listed) {
            vc.listed = true;
            listed.add(vc);
        }
    }

    /** Serves each VC that has work to do. Never called from inside a netmod. */
    void serve() {
        if (!listed.isEmpty()) {
            serveListed();
        }
    }

    private void serveListed() {
        for (int remaining = listed.size(); remaining > 0; remaining--) {
            Vc vc = listed.remove();
            boolean finished = false;
            try {
                do {
                    vc.dirty = false;
                    finished = serve(vc);
                } while (vc.dirty);
            } catch (RuntimeException | InternalError e) {
                failures.doom(
                        vc,
                        new DeviceException(
                                DeviceException.Kind.OTHER, "the transfer with " + vc + " failed: " + e, e));
            }
            vc.listed = false;
            if (!finished) {
                list(vc);
            }
        }
    }

    /** Does what can be done for a VC now, and tells whether that was everything. */
    private boolean serve(Vc vc) {
        if (vc.unsettled) {
            vc.unsettled = false;
            work++;
            cutover.advance(vc);
        }
        Path open = vc.open;
        if (open != null) {
            if (!vc.unasked.isEmpty() && !open.draining) {
                transfers.ask(vc, open);
            }
            if (vc.credit.isReportDue()) {
                cutover.report(open);
            }
        }
        boolean finished = true;
        for (int i = 0; i < vc.route.paths.size(); i++) {
            finished &= cutover.flush(vc.route.paths.get(i));
        }
        if (open != null && vc.clear == null) {
            finished &= open.control.isEmpty() && sender.flush(vc, open);
        }
        finished &= serving.serve(vc);
        finished &= transfers.copy(vc);
        if (vc.close.released || vc.close.received || closing.isEnding()) {
            closing.advance(vc);
        }
        return finished;
    }

    void startPolling(Transport transport) {
        polled = Arrays.copyOf(polled, polled.length + 1);
        polled[polled.length - 1] = transport;
    }

    void stopPolling(Transport transport) {
        List<Transport> rest = new ArrayList<>(Arrays.asList(polled));
        rest.remove(transport);
        polled = rest.toArray(new Transport[0]);
    }

    List<Transport> polled() {
        return List.of(polled);
    }

    /** Makes sure that the timers are looked at by then. */
    void wakeAt(long timeNs) {
        dueNs = Math.min(dueNs, timeNs);
    }

    /** Returns a number that changes whenever anybody polls. Needs no lock. */
    public int polls() {
        return polls;
    }

    /** Returns when {@link #maintain} has something to do. Needs no lock. */
    public long dueNs() {
        return dueNs;
    }

    /** Tells whether a parked thread depends on the background thread. Needs no lock. */
    public boolean hasParkedThreads() {
        return parking.hasParked();
    }

    /** Polls once and runs the continuations that are due. Tells whether anything happened. */
    public boolean step() {
        boolean worked;
        lock.lock();
        try {
            asleep = false;
            worked = poll();
        } finally {
            lock.unlock();
        }
        return completions.run() || worked;
    }

    /** Runs the timers: heartbeats, silent paths, redials and time limits. */
    public void maintain() {
        lock.lock();
        try {
            long now = surroundings.nowNs();
            // A pause of this process is not the peer's silence.
            long elapsed = Math.min(now - maintainedNs, 2 * MAINTENANCE_NS);
            maintainedNs = now;
            dueNs = now + MAINTENANCE_NS;
            for (Transport transport : polled) {
                maintain(transport, now);
            }
            for (Transport transport : router.transports) {
                if (transport.connections == 0 && transport.endpoint != null) {
                    maintain(transport, now); // Its last connection may have left something to clear away.
                }
            }
            mappings.sweep(now);
            parking.contactAwaited(now);
            for (Vc vc : contacted) {
                cutover.maintain(vc, now, elapsed);
            }
            transfers.fetch();
            serve();
        } finally {
            lock.unlock();
        }
    }

    private void maintain(Transport transport, long nowNs) {
        try {
            transport.endpoint().maintain(nowNs);
        } catch (RuntimeException | LinkageError e) {
            cutover.breakAll(transport, "the netmod threw " + e);
        }
    }

    /**
     * Prepares for the background thread to sleep. {@link Surroundings#summon} is called if it should wake early.
     *
     * @return the most nanoseconds that it may sleep
     */
    public long rest() {
        lock.lock();
        try {
            if (poll() || held || completions.areDue()) {
                return 0;
            }
            long limit = Math.min(dueNs - surroundings.nowNs(), listed.isEmpty() ? Long.MAX_VALUE : BLOCKED_NAP_NS);
            for (Transport transport : polled) {
                try {
                    limit = Math.min(limit, transport.endpoint().arm());
                } catch (RuntimeException | LinkageError e) {
                    cutover.breakAll(transport, "the netmod threw " + e);
                    limit = 0;
                }
            }
            asleep = limit > 0;
            return Math.max(limit, 0);
        } finally {
            lock.unlock();
        }
    }

    /** Offers a netmod. Routes for which it is the better choice move to it. */
    public void add(Transport transport) {
        exclusively(() -> router.add(transport));
    }

    /** Starts to move everything off a netmod. The operation ends when its last connection has closed. */
    public Operation retire(Transport transport) {
        exclusively(() -> router.retire(transport));
        return transport.retired;
    }

    /** Closes the connections of a retiring netmod at once. The streams go on elsewhere, with nothing lost. */
    public void fence(Transport transport) {
        exclusively(() -> cutover.breakAll(transport, "its bundle stopped before the peer had answered"));
    }

    /** Starts {@link Routes#use}. The operation ends when the routes have moved. One may be under way at a time. */
    public Operation use(String netmod) {
        return locked(() -> router.use(netmod));
    }

    /** Returns the answering side of a peer's attempt to connect, or null if the peer should try again later. */
    public @Nullable Attempt admit(ProcessId peer, Attempt.Request request) {
        return this.<@Nullable Attempt>locked(() -> router.admit(vc(peer), request));
    }

    /** Connects to a peer. The operation ends when messages can flow. */
    public Operation connect(Peer peer) {
        return locked(() -> router.awaitRoute((Vc) peer));
    }

    /** Takes the launcher's word that a peer has died. */
    public void onDeath(ProcessId peer) {
        exclusively(() -> failures.onDeath(vc(peer)));
    }

    /** Returns an operation that ends when every queued send has left or failed. */
    public Operation flush() {
        return locked(closing::flush);
    }

    /** Starts to close every VC. The operation ends when all are closed. */
    public Operation close() {
        return locked(closing::closeAll);
    }

    /** Ends the session at once: closes what is open and fails what is pending. */
    public void terminate() {
        exclusively(failures::terminate);
        exclusively(mappings::close);
        completions.run();
    }
}
