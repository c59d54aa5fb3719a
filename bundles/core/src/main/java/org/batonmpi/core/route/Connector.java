package org.batonmpi.core.route;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.progress.Timers;
import org.batonmpi.core.util.Log;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.jspecify.annotations.Nullable;

/** Finds paths for one route: dials when it has none or could have a better one, and decides when to give up. */
public final class Connector {
    private static final long FIRST_RETRY_NS = 2_000_000;
    private static final long LAST_RETRY_NS = 250_000_000;
    private static final int MAX_DOUBLINGS = 7;

    /** A refusal this persistent is a closed port, and no passing rule of a firewall. */
    private static final long GONE_NS = 500_000_000;

    private static final long NEVER = Long.MAX_VALUE;
    private static final long AT_ONCE = Long.MIN_VALUE;

    private final PeerState peer;
    private final Route route;
    private final Router router;
    private final RouteListener listener;
    private final Progress progress;
    private final Timers timers;
    private final Penalties penalties = new Penalties();

    /** Calls of {@code routeTo}, and the like. */
    private final List<Operation> waiting = new ArrayList<>(0);

    /** The netmod that either side asked for last; null if neither has. */
    private @Nullable String wanted;

    /** This side's attempt at contact or at an upgrade, until it is committed or has failed. */
    private @Nullable ConnectAttempt dialling;

    /** The peer's attempts at contact that have not been committed or failed. */
    private int answering;

    private int failedDials;
    private long retryNs = AT_ONCE;
    private long reconsiderNs = NEVER;
    private long goneSinceNs = NEVER;

    /** By {@link Timers#awakeNs}. */
    private long neededSinceNs = NEVER;

    Connector(PeerState peer, Route route, Router router, RouteListener listener) {
        this.peer = peer;
        this.route = route;
        this.router = router;
        this.listener = listener;
        progress = router.progress();
        timers = progress.timers();
    }

    PeerState peer() {
        return peer;
    }

    /** Connects. The operation ends when messages can flow. */
    public Operation awaitPath() {
        Operation operation = new Operation();
        Operations.begin(operation);
        waiting.add(operation);
        peer.activate();
        peer.scheduleRoute();
        return operation;
    }

    /** Tells whether such an operation is pending. */
    public boolean isAwaited() {
        return !waiting.isEmpty();
    }

    private void endWaiting(@Nullable DeviceException failure) {
        while (!waiting.isEmpty()) {
            progress.completions().end(waiting.removeLast(), failure);
        }
    }

    /** Does what follows from the state of the route's paths. */
    void advance() {
        Path current = route.current();
        Path open = route.openPath();
        if (peer.failure() != null || open != null) {
            endWaiting(peer.failure());
        }
        router.onAdvanced(route);
        if (!peer.isActive() || dialling != null || answering != 0 || listener.isFinished()) {
            return;
        }
        long nowNs = timers.nowNs();
        if (current == null && peer.isSelf()) {
            connectToSelf();
        } else if (current == null && nowNs < retryNs) {
            timers.wakeAt(retryNs);
        } else if (current == null) {
            dialling = dial(ConnectAttempt.Intent.CONTACT, preferred(), router.transports());
        } else if (open != null && reconsiderNs <= nowNs) {
            reconsiderNs = NEVER;
            List<Transport> better =
                    rank(router.transports(), preferred(), false).betterThan(open);
            if (!better.isEmpty() && !peer.isSelf() && router.allowsUpgrades()) {
                dialling = dial(ConnectAttempt.Intent.UPGRADE, preferred(), better);
            }
        }
    }

    /** The process leads this pair, and answers its own READY and MARKER. */
    private void connectToSelf() {
        Loopback loopback = router.newLoopback();
        ConnectAttempt.Request request = new ConnectAttempt.Request(ConnectAttempt.Intent.CONTACT, 0, Router.AUTO);
        Path path = router.newPath(peer, new Transport("self", 0, 0, progress), loopback, true);
        route.attach(path, loopback, newAttempt(request, true, Router.AUTO, List.of()));
        route.onCommit(path, route.epoch() + 1);
    }

    ConnectAttempt dial(ConnectAttempt.Intent intent, String wish, List<Transport> candidates) {
        ConnectAttempt.Request request = new ConnectAttempt.Request(intent, route.epoch(), wish);
        ConnectAttempt attempt = newAttempt(request, true, wish, candidates);
        router.dial(attempt);
        return attempt;
    }

    /** Returns the answering side of the peer's attempt to connect, or null if the peer should try again later. */
    public @Nullable ConnectAttempt admit(ConnectAttempt.Request request) {
        boolean contact = request.intent() == ConnectAttempt.Intent.CONTACT;
        // When both sides make contact at once, the leader's call is the one that goes through.
        if (peer.failure() != null || (contact && peer.isLedFromHere() && dialling != null && failedDials == 0)) {
            return null;
        }
        answering += contact ? 1 : 0;
        return newAttempt(request, false, preferred(), router.transports());
    }

    private ConnectAttempt newAttempt(
            ConnectAttempt.Request request, boolean dialled, String wish, List<Transport> candidates) {
        Ranking ranking = rank(candidates, wish, request.intent() == ConnectAttempt.Intent.USE);
        // A call that a partition has swallowed should be looked into soon; one to a busy peer, less soon each time.
        boolean recovering = request.intent() == ConnectAttempt.Intent.CONTACT
                && route.history().isRecovering();
        long patienceNs = recovering ? router.linkTimeoutNs() << Math.min(failedDials, 3) : router.routeTimeoutNs();
        Path open = request.intent() == ConnectAttempt.Intent.UPGRADE ? route.openPath() : null;
        long placeToBeat = open == null ? Long.MAX_VALUE : ranking.rank(open.transport(), open.isOnThisHost());
        return new ConnectAttempt(this, progress, request, dialled, ranking, placeToBeat, Duration.ofNanos(patienceNs));
    }

    /** Orders netmods for this pair. What the user asks for explicitly is never set aside. */
    Ranking rank(List<Transport> candidates, String wish, boolean explicit) {
        if (explicit) {
            return new Ranking(candidates, wish, Set.of());
        }
        long nowNs = timers.nowNs();
        reconsiderNs = Math.min(reconsiderNs, penalties.nextPardonNs(nowNs));
        return new Ranking(candidates, wish, penalties.setAside(nowNs));
    }

    private String preferred() {
        return wanted != null ? wanted : router.preferred();
    }

    /** Goes by this rank's preference again, whatever the pair has been asked for. */
    void forgetWish() {
        wanted = null;
    }

    void onNetmodAdded(String netmod) {
        penalties.pardon(netmod);
        retryNs = AT_ONCE;
        reconsiderNs = AT_ONCE;
        peer.scheduleRoute();
    }

    void onConnected(
            ConnectAttempt attempt, Transport transport, Endpoint endpoint, Connection connection, boolean sameHost) {
        route.attach(router.newPath(peer, transport, connection, sameHost), endpoint, attempt);
    }

    /** Learns from the path with the highest epoch what the pair's users want. */
    void onCommitted(ConnectAttempt attempt, Path path, boolean newest) {
        if (newest && attempt.is(ConnectAttempt.Intent.USE)) {
            wanted = attempt.request().preferred();
            penalties.pardon(path.transport().name());
        }
        if (newest) {
            peer.activate();
        }
        end(attempt);
    }

    private boolean end(ConnectAttempt attempt) {
        if (!attempt.end()) {
            return false;
        }
        if (dialling == attempt) {
            dialling = null;
        } else if (!attempt.isDialled() && attempt.is(ConnectAttempt.Intent.CONTACT)) {
            answering--;
        }
        peer.scheduleRoute();
        return true;
    }

    void onFailed(ConnectAttempt attempt, ConnectAttempt.Failure failure, String reason) {
        if (!end(attempt) || !attempt.isDialled()) {
            return;
        }
        if (attempt.is(ConnectAttempt.Intent.USE)) {
            router.onSwitchFailed(route, attempt, failure, reason);
        } else if (attempt.is(ConnectAttempt.Intent.CONTACT) && route.current() == null && peer.isActive()) {
            onNoContact(failure == ConnectAttempt.Failure.GONE, reason);
        }
    }

    private void onNoContact(boolean gone, String reason) {
        long nowNs = timers.nowNs();
        boolean needed = isAwaited() || router.isSwitching(route) || listener.isPathNeeded();
        retryNs = nowNs + Math.min(LAST_RETRY_NS, FIRST_RETRY_NS << Math.min(failedDials++, MAX_DOUBLINGS));
        goneSinceNs = gone ? Math.min(goneSinceNs, nowNs) : NEVER;
        neededSinceNs = needed ? Math.min(neededSinceNs, timers.awakeNs()) : NEVER;
        if (gone && (nowNs - goneSinceNs >= GONE_NS || listener.mayHaveLeft())) {
            DeviceException.Kind kind =
                    listener.mayHaveLeft() ? DeviceException.Kind.CLOSED : DeviceException.Kind.PROCESS_FAILED;
            listener.giveUp(new DeviceException(kind, peer + " has died or left the job (" + reason + ")"));
        } else if (neededSinceNs <= timers.awakeNs() - router.routeTimeoutNs()) {
            neededSinceNs = NEVER;
            String text = "no netmod has reached " + peer + " for " + router.routeTimeoutText() + ": " + reason;
            DeviceException timeout = new DeviceException(DeviceException.Kind.NO_ROUTE, text);
            Log.warn(text); // A nonblocking send shows its failure only when it is waited for, which may be never.
            endWaiting(timeout);
            router.onUnreachable(route, timeout);
            listener.onUnreachable(timeout);
        }
    }

    void onPeerPaused() {
        neededSinceNs = NEVER;
    }

    void onOpened() {
        failedDials = 0;
        retryNs = AT_ONCE;
        neededSinceNs = NEVER;
        goneSinceNs = NEVER;
    }

    void onBroken(Path path) {
        // The end of a path that was on its way out says nothing of its netmod, nor of the path that has followed it.
        if (peer.failure() == null && !path.transport().isRetiring() && !path.isLeaving()) {
            Log.debug("the " + path.transport().name() + " path to " + peer + " broke: " + path.breakReason());
            reconsiderNs = penalties.onBroken(path.transport().name(), timers.nowNs());
        }
    }

    void maintain() {
        if (!peer.isActive()) {
            return;
        }
        if (reconsiderNs <= timers.nowNs() || route.current() == null) {
            peer.scheduleRoute();
        } else {
            timers.wakeAt(reconsiderNs);
        }
    }
}
