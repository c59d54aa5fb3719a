package org.batonmpi.core.engine;

import org.batonmpi.spi.Setting;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Retention;

/**
 * Moves a pair's streams from path to path. A swap, a netmod's retirement and a failover are all this one protocol.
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
final class Cutover {
    private static final int BEATS_PER_TIMEOUT = 4;

    private final Engine engine;
    private final long linkTimeoutNs;

    Cutover(Engine engine) {
        this.engine = engine;
        linkTimeoutNs = engine.settings.number(Setting.LINK_TIMEOUT);
    }

    void attach(Path path, Endpoint endpoint) {
        Vc vc = path.vc;
        if (engine.lending != null) {
            engine.lending.recall();
        } else if (path.offload != null) {
            engine.lending = new Lending(engine);
        }
        if (path.transport.connections++ == 0) {
            path.transport.endpoint = endpoint;
            engine.startPolling(path.transport);
        }
        vc.route.paths.add(path);
        engine.contacted.add(vc);
        vc.unsettle();
        try {
            path.connection.start(path);
        } catch (RuntimeException | LinkageError e) {
            path.onThrown(e);
        }
        if (vc.failure != null) {
            path.onBroken("the peer has been given up");
        } else if (!path.attempt.dialled) {
            path.tell(Packet.HERE, 0, 0);
        }
    }

    void onHere(Path path) {
        Packet.require(path.attempt.dialled && !path.here, "HERE is out of place");
        path.here = true;
        if (path.attempt.move != null) {
            path.attempt.move.onConnected(path);
        } else {
            propose(path);
        }
    }

    /** Asks for a path that this side dialled to be taken into use. */
    void propose(Path path) {
        if (path.vc.leader) {
            onPropose(path);
        } else {
            path.tell(Packet.PROPOSE, 0, 0);
        }
    }

    void onPropose(Path path) {
        Packet.require(path.vc.leader && !path.proposed, "PROPOSE is out of place");
        path.proposed = true;
        path.vc.unsettle();
    }

    void onCommit(Path path, int epoch) {
        Packet.require(path.epoch == 0 && epoch > 0, "COMMIT is out of place");
        Route route = path.vc.route;
        path.epoch = epoch;
        if (epoch > route.epoch) {
            route.epoch = epoch;
            engine.router.onNewest(path);
        }
        engine.router.onOver(path.attempt);
        path.vc.unsettle();
    }

    void onReady(Path path, long position, int fenced) {
        Packet.require(path.epoch != 0 && path.peerPosition < 0 && position >= 0, "READY is out of place");
        path.peerPosition = position;
        for (Path older : path.vc.route.paths) {
            if (older.epoch != 0 && older.epoch <= fenced && older != path) {
                older.onBroken("the peer gave it up");
            }
        }
        path.vc.unsettle();
    }

    void onMarker(Path path) {
        Packet.require(path.epoch != 0 && !path.markerReceived, "MARKER is out of place");
        path.markerReceived = true;
        path.vc.unsettle();
    }

    /** Takes a VC's paths as far as they can go now. */
    void advance(Vc vc) {
        Route route = vc.route;
        engine.failures.carryOut(vc);
        for (int i = route.paths.size() - 1; i >= 0; i--) {
            Path path = route.paths.get(i);
            if (path.epoch == 0 && path.broken == null) {
                decide(path);
            }
            if (path.broken != null) {
                close(path);
            }
        }
        for (int i = 0; i < route.paths.size(); i++) {
            if (route.paths.get(i).epoch != 0) {
                drain(route.paths.get(i));
            }
        }
        Path current = route.current();
        if (current != null && !current.opened) {
            prepare(current);
        }
        engine.router.advance(vc);
    }

    /** Commits or drops a path that is not committed. */
    private void decide(Path path) {
        Route route = path.vc.route;
        Attempt.Request request = path.attempt.request;
        boolean stale = route.epoch > request.knownEpoch()
                && (request.intent() == Attempt.Intent.UPGRADE
                        || (request.intent() == Attempt.Intent.CONTACT && route.current() != null));
        if (path.transport.retiring) {
            path.broken = "the netmod is stopping";
        } else if (path.proposed && stale) {
            path.broken = "another path came first";
        } else if (path.proposed) {
            path.tell(Packet.COMMIT, 0, route.epoch + 1);
            onCommit(path, route.epoch + 1);
        }
    }

    /** Sends the marker of a path that is done with. */
    private void drain(Path path) {
        Vc vc = path.vc;
        path.draining |= path.epoch < vc.route.epoch
                || path.transport.retiring
                || path.markerReceived
                || (path.opened && engine.closing.isFinished(vc));
        if (path.draining && !path.markerSent && path.pinned == 0) {
            path.markerSent = true;
            path.tell(Packet.MARKER, 0, 0);
            stopSending(path);
        }
    }

    private void stopSending(Path path) {
        Vc vc = path.vc;
        if (vc.open == path) {
            vc.open = null;
            vc.clear = null;
            vc.route.pausedSinceNs = engine.surroundings.nowNs();
        }
    }

    private void prepare(Path path) {
        Vc vc = path.vc;
        if (!path.readySent) {
            for (Path older : vc.route.paths) {
                if (older != path && older.epoch != 0 && !older.markerReceived) {
                    return;
                }
            }
            path.readySent = true;
            path.tell(Packet.READY, vc.route.fenced, vc.received);
        }
        if (path.peerPosition >= 0) {
            open(path);
        }
    }

    private void open(Path path) {
        Vc vc = path.vc;
        Route route = vc.route;
        if (!vc.out.rewind(path.peerPosition)) {
            String text = "messages to " + vc + " were lost when its " + route.lastNetmod + " path broke";
            engine.failures.doom(vc, new DeviceException(DeviceException.Kind.NO_ROUTE, text));
            return;
        }
        path.opened = true;
        vc.open = path;
        vc.block();
        vc.credit.demandReport();
        route.carrier = path;
        engine.transfers.restart(vc);
        if (route.everOpened) {
            route.swaps += route.broke ? 0 : 1;
            route.failovers += route.broke ? 1 : 0;
            long pausedNs = engine.surroundings.nowNs() - route.pausedSinceNs;
            Events.swap(vc, route.lastNetmod, path.transport.name, route.broke, pausedNs);
        }
        route.everOpened = true;
        route.broke = false;
        route.lastNetmod = path.transport.name;
        engine.router.onOpened(path);
    }

    /** Sends a path's own packets, and closes it once both markers have passed. Tells whether nothing is left to do. */
    boolean flush(Path path) {
        if (!path.flush()) {
            return false;
        }
        if (!path.markerSent || !path.markerReceived || path.broken != null) {
            return true;
        }
        try {
            if (!path.connection.isFlushed()) {
                return false;
            }
        } catch (RuntimeException | LinkageError e) {
            path.onThrown(e);
        }
        path.onBroken("it has retired");
        return true;
    }

    void close(Path path) {
        Vc vc = path.vc;
        Route route = vc.route;
        if (engine.lending != null) {
            engine.lending.recall();
        }
        String reason = String.valueOf(path.broken);
        path.closed = true;
        path.deaf = true;
        route.paths.remove(path);
        stopSending(path);
        try {
            Retention retention = path.connection.retention();
            if (route.carrier == path && retention != null && vc.failure == null) {
                vc.out.recover(retention);
            }
        } catch (RuntimeException | LinkageError e) {
            vc.out.forget();
        }
        try {
            path.connection.close();
        } catch (RuntimeException | LinkageError e) {
            Log.error("netmod " + path.transport.name + " failed to close a connection", e);
        }
        if (route.carrier == path) {
            route.carrier = null;
        }
        engine.serving.stopAll(path);
        engine.transfers.restart(path);
        if (path.epoch == 0) {
            engine.router.onFailed(path.attempt, Attempt.Failure.FAILED, path.transport.name + ": " + reason);
        } else if (!path.markerReceived) {
            route.fenced = Math.max(route.fenced, path.epoch);
            route.broke = true;
            engine.router.onBroken(path, reason);
        }
        if (--path.transport.connections == 0) {
            engine.stopPolling(path.transport);
            engine.router.onIdle(path.transport);
        }
    }

    void breakAll(Transport transport, String reason) {
        for (Vc vc : engine.contacted) {
            for (Path path : vc.route.paths) {
                if (path.transport == transport) {
                    path.onBroken(reason);
                }
            }
        }
    }

    /** Tells the peer what has arrived and how much more it may send. */
    void report(Path path) {
        path.sinceBeatNs = 0;
        path.tell(
                Packet.STATUS,
                0,
                path.vc.received,
                engine.outgoing.clear().add(path.vc.credit.report(path == path.vc.open)));
    }

    /** Sends heartbeats, and gives a path up if none comes. Shared memory cannot go silent. */
    private void listen(Path path, long elapsedNs) {
        path.silentNs = path.heard ? 0 : path.silentNs + elapsedNs;
        path.heard = false;
        if (path.silentNs > linkTimeoutNs) {
            path.onBroken("it was silent for " + linkTimeoutNs / 1_000_000 + " ms");
        }
        path.sinceBeatNs += elapsedNs;
        boolean peerListens = !path.markerSent || !path.markerReceived;
        if (peerListens && path.sinceBeatNs >= linkTimeoutNs / BEATS_PER_TIMEOUT && path.control.isEmpty()) {
            report(path);
        }
    }

    /** Runs a VC's timers. */
    void maintain(Vc vc, long nowNs, long elapsedNs) {
        for (Path path : vc.route.paths) {
            if (!path.sharesMemory && !vc.isSelf()) {
                listen(path, elapsedNs);
            }
        }
        vc.out.shrink();
        vc.control.shrink();
        Route route = vc.route;
        long timerNs = Math.min(route.reconsiderNs, route.doom != null ? route.doomNs : Long.MAX_VALUE);
        if (timerNs <= nowNs || (vc.active && route.current() == null)) {
            vc.unsettle();
        } else {
            engine.wakeAt(timerNs);
        }
    }
}
