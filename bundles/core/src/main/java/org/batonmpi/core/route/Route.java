package org.batonmpi.core.route;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batonmpi.core.path.Heartbeat;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Timers;
import org.batonmpi.core.stream.InStream;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * The paths to one peer, and the cut-over that moves the pair's streams from one to the next. A swap, a netmod's
 * retirement and a failover are all this one protocol.
 *
 * <pre>
 * new path   HERE, [PROPOSE,] COMMIT(epoch)     the leader puts the pair's paths in order
 * old path   MARKER both ways, or a fence       nothing more comes on it
 * new path   READY(position) both ways          each side sends from where the other has got to
 * </pre>
 *
 * <p>A side sends READY only when every older path has ended for it, and sends its stream only after the peer's READY.
 * So no netmod ever has to hold early packets back, and a path can retire with no successor.
 */
public final class Route {
    private final PeerState peer;
    private final InStream in;
    private final OutStream out;
    private final Router router;
    private final Timers timers;
    private final RouteListener listener;
    private final Connector connector;
    private final RouteHistory history;
    private final List<Path> paths = new ArrayList<>(0);

    /** The attempts of the paths that have not been committed. */
    private final Map<Path, ConnectAttempt> uncommitted = new HashMap<>();

    /** The highest epoch known to be committed. */
    private int epoch;

    /** The highest epoch of a path that this side gave up before it had the peer's marker. */
    private int fencedEpoch;

    /** The path that was opened last, until it closes. */
    private @Nullable Path carrier;

    public Route(PeerState peer, InStream in, OutStream out, Router router, RouteListener listener) {
        this.peer = peer;
        this.in = in;
        this.out = out;
        this.router = router;
        this.listener = listener;
        timers = router.progress().timers();
        history = new RouteHistory(peer, timers);
        connector = new Connector(peer, this, router, listener);
    }

    PeerState peer() {
        return peer;
    }

    public Connector connector() {
        return connector;
    }

    public RouteHistory history() {
        return history;
    }

    RouteListener listener() {
        return listener;
    }

    int epoch() {
        return epoch;
    }

    public boolean hasPaths() {
        return !paths.isEmpty();
    }

    /** Returns the newest committed path, unless it is on its way out. */
    public @Nullable Path current() {
        for (int i = 0; i < paths.size(); i++) {
            Path path = paths.get(i);
            if (path.epoch() != 0 && path.epoch() == epoch && !path.isLeaving() && !path.isBroken()) {
                return path;
            }
        }
        return null;
    }

    /** Returns that path, if it carries the streams. */
    public @Nullable Path openPath() {
        Path current = current();
        return current != null && current.state() == Path.State.OPEN ? current : null;
    }

    /** Starts a new path. */
    void attach(Path path, Endpoint endpoint, ConnectAttempt attempt) {
        Receiver receiver = listener.onAttaching(path);
        paths.add(path);
        uncommitted.put(path, attempt);
        path.start(endpoint, receiver);
        if (peer.failure() != null) {
            path.onBroken("the peer has been given up");
        } else if (!attempt.isDialled()) {
            path.send(Packet.HERE, 0, 0);
        }
    }

    public void onHere(Path path) {
        ConnectAttempt attempt = uncommitted.get(path);
        if (attempt == null || !attempt.isDialled()) {
            throw new IllegalStateException("HERE is out of place");
        }
        path.onHere();
        if (attempt.is(ConnectAttempt.Intent.USE)) {
            router.onSwitchConnected(this, attempt, path);
        } else {
            propose(path);
        }
    }

    /** Asks for a path that this side dialled to be taken into use. */
    void propose(Path path) {
        if (peer.isLedFromHere()) {
            path.onProposed();
        } else {
            path.send(Packet.PROPOSE, 0, 0);
        }
    }

    public void onCommit(Path path, int number) {
        path.onCommitted(number);
        connector.onCommitted(Objects.requireNonNull(uncommitted.remove(path)), path, number > epoch);
        epoch = Math.max(epoch, number);
    }

    public void onReady(Path path, long position, int peersFencedEpoch) {
        path.onReady(position);
        for (Path older : paths) {
            if (older.epoch() != 0 && older.epoch() <= peersFencedEpoch && older != path) {
                older.onBroken("the peer gave it up");
            }
        }
    }

    /** Takes the paths as far as they can go now, and dials if there is reason to. */
    public void advance() {
        for (int i = paths.size() - 1; i >= 0; i--) {
            Path path = paths.get(i);
            if (path.epoch() == 0 && !path.isBroken()) {
                decide(path);
            }
            if (path.isBroken()) {
                close(path);
            }
        }
        for (int i = 0; i < paths.size(); i++) {
            if (isDoneWith(paths.get(i)) && paths.get(i).drain()) {
                stopSending(paths.get(i));
            }
        }
        Path current = current();
        if (current != null && current.state() == Path.State.COMMITTED) {
            prepare(current);
        }
        connector.advance();
    }

    /** Commits or drops a path that is not committed. */
    private void decide(Path path) {
        ConnectAttempt attempt = Objects.requireNonNull(uncommitted.get(path));
        boolean proposed = path.state() == Path.State.PROPOSED;
        boolean stale = epoch > attempt.request().knownEpoch()
                && (attempt.is(ConnectAttempt.Intent.UPGRADE)
                        || (attempt.is(ConnectAttempt.Intent.CONTACT) && current() != null));
        if (path.transport().isRetiring()) {
            path.onBroken("the netmod is stopping");
        } else if (proposed && stale) {
            path.onBroken("another path came first");
        } else if (proposed) {
            path.send(Packet.COMMIT, 0, epoch + 1);
            onCommit(path, epoch + 1);
        }
    }

    private boolean isDoneWith(Path path) {
        return path.epoch() != 0
                && (path.isLeaving()
                        || path.epoch() < epoch
                        || path.transport().isRetiring()
                        || path.hasPeersMarker()
                        || (path.state() == Path.State.OPEN && listener.isFinished()));
    }

    private void stopSending(Path path) {
        if (out.path() == path) {
            out.pause();
            history.onPaused();
        }
    }

    private void prepare(Path path) {
        for (Path older : paths) {
            if (older != path && older.epoch() != 0 && !older.hasPeersMarker() && !path.acceptsStream()) {
                return;
            }
        }
        path.sendReady(fencedEpoch, in.position());
        if (path.peerPosition() >= 0) {
            open(path);
        }
    }

    private void open(Path path) {
        if (!out.resume(path, path.peerPosition())) {
            String text = "messages to " + peer + " were lost when its " + history.netmod() + " path broke";
            listener.giveUp(new DeviceException(DeviceException.Kind.NO_ROUTE, text));
            return;
        }
        path.open();
        carrier = path;
        in.demandReport();
        history.onOpened(path);
        connector.onOpened();
        listener.onOpened();
    }

    /** Sends the paths' own packets, and tells whether nothing is left to do. */
    public boolean flush() {
        boolean finished = true;
        for (int i = 0; i < paths.size(); i++) {
            finished &= paths.get(i).flush();
        }
        return finished;
    }

    /** Closes every path, for a peer that has been given up. */
    public void closeAll() {
        while (!paths.isEmpty()) {
            paths.getLast().onBroken("the peer has been given up");
            close(paths.getLast());
        }
    }

    private void close(Path path) {
        try {
            listener.onClosing(path);
            stopSending(path);
            if (carrier == path) {
                carrier = null;
                if (peer.failure() == null) {
                    out.recover(path);
                }
            }
        } finally {
            // Even if the engine is failing: only a closed connection tells the peer so.
            paths.remove(path);
            path.close();
        }
        listener.onClosed(path);
        ConnectAttempt attempt = uncommitted.remove(path);
        if (attempt != null) {
            String reason = path.transport().name() + ": " + path.breakReason();
            connector.onFailed(attempt, ConnectAttempt.Failure.FAILED, reason);
        } else if (!path.hasPeersMarker()) {
            fencedEpoch = Math.max(fencedEpoch, path.epoch());
            history.onBroken();
            connector.onBroken(path);
        }
    }

    /** Runs the timers: heartbeats, silent paths and redials. */
    public void maintain(long elapsedNs) {
        for (Path path : paths) {
            // Shared memory cannot go silent.
            if (!path.sharesMemory() && !peer.isSelf()) {
                listen(path, elapsedNs);
            }
        }
        connector.maintain();
    }

    private void listen(Path path, long elapsedNs) {
        long timeoutNs = router.linkTimeoutNs();
        Heartbeat heartbeat = path.heartbeat();
        heartbeat.advance(elapsedNs);
        if (heartbeat.hasTimedOut(timeoutNs)) {
            path.onBroken("it was silent for " + timeoutNs / 1_000_000 + " ms");
        } else if (heartbeat.isBeatDue(timeoutNs) && !path.isSpent() && !path.hasQueued()) {
            in.report(path, false);
        }
    }
}
