package org.batonmpi.core.route;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Routes;
import org.jspecify.annotations.Nullable;

/** One call of {@link Routes#use}: connects to every peer, and only then proposes the new paths. */
final class NetModSwitch {
    private record Connected(Route route, Path path) {}

    private final Router router;
    private final String netmod;
    private final Operation operation = new Operation();
    private final Set<Route> considered = new HashSet<>();
    private final Set<ConnectAttempt> connecting = new HashSet<>();
    private final Map<ConnectAttempt, Connected> connected = new LinkedHashMap<>();

    /** The proposed paths that have yet to open. */
    private final Map<Route, Path> moving = new HashMap<>();

    private @Nullable DeviceException failure;

    NetModSwitch(Router router, String netmod) {
        this.router = router;
        this.netmod = netmod;
    }

    /** Starts, or fails at once if there is a reason to. */
    Operation start(@Nullable DeviceException obstacle) {
        Operations.begin(operation);
        failure = obstacle;
        proceed();
        return operation;
    }

    private List<Transport> transports() {
        List<Transport> named = new ArrayList<>();
        for (Transport transport : router.transports()) {
            if (netmod.equals(Router.AUTO) || transport.name().equals(netmod)) {
                named.add(transport);
            }
        }
        return named;
    }

    private void proceed() {
        if (!connecting.isEmpty()) {
            return;
        }
        if (transports().isEmpty()) {
            fail("there is no such netmod any more");
        }
        // Peers that were contacted while the others were being dialled move too.
        for (Route route : router.routes()) {
            PeerState peer = route.peer();
            if (failure == null && peer.isActive() && !peer.isSelf() && considered.add(route) && !isThere(route)) {
                connecting.add(route.connector().dial(ConnectAttempt.Intent.USE, netmod, transports()));
            }
        }
        if (connecting.isEmpty()) {
            proposeAll();
        }
    }

    private void proposeAll() {
        if (failure == null) {
            router.prefer(netmod);
        }
        for (Connected each : connected.values()) {
            if (failure != null) {
                each.path().onBroken("another peer could not be reached");
            } else {
                moving.put(each.route(), each.path());
                each.route().propose(each.path());
            }
        }
        connected.clear();
        endIfMoved();
    }

    private boolean isThere(Route route) {
        Path open = route.openPath();
        if (open == null || !netmod.equals(Router.AUTO)) {
            return open != null && open.transport().name().equals(netmod);
        }
        Ranking ranking = route.connector().rank(router.transports(), netmod, true);
        return ranking.betterThan(open).isEmpty();
    }

    /** Returns false if the attempt is not one of this call's. */
    boolean onConnected(Route route, ConnectAttempt attempt, Path path) {
        if (!connecting.remove(attempt)) {
            return false;
        }
        connected.put(attempt, new Connected(route, path));
        proceed();
        return true;
    }

    void onFailed(Route route, ConnectAttempt attempt, ConnectAttempt.Failure kind, String reason) {
        if (connecting.remove(attempt) || connected.remove(attempt) != null) {
            if (kind == ConnectAttempt.Failure.FAILED && isStaying(route)) {
                fail(route.peer() + " could not be reached: " + reason);
            }
            proceed();
        }
    }

    private static boolean isStaying(Route route) {
        return route.peer().isActive() && !route.listener().isPeerClosing();
    }

    boolean isMoving(Route route) {
        return moving.containsKey(route);
    }

    /** Sees whether a route has moved, or never will. */
    void check(Route route) {
        Path path = moving.get(route);
        if (path == null) {
            return;
        }
        Path current = route.current();
        if (path.state() == Path.State.OPEN || !route.peer().isActive()) {
            settle(route);
        } else if (path.epoch() == 0 && path.isClosed()) {
            if (isStaying(route)) {
                fail("the new path to " + route.peer() + " broke: " + path.breakReason());
            }
            settle(route);
        } else if (path.epoch() != 0 && current != null && current.epoch() > path.epoch()) {
            String successor = current.transport().name();
            if (successor.equals(path.transport().name())) {
                moving.put(route, current);
                check(route);
            } else {
                fail("the route to " + route.peer() + " was superseded by one over " + successor);
                settle(route);
            }
        }
    }

    /** Stops waiting for a peer that no netmod reaches. */
    void giveUp(Route route, DeviceException reason) {
        if (isMoving(route)) {
            fail(String.valueOf(reason.getMessage()));
            settle(route);
        }
    }

    /** Ends the call because the session has ended. */
    void abandon(DeviceException reason) {
        failure = reason;
        moving.clear();
        endIfMoved();
    }

    private void settle(Route route) {
        moving.remove(route);
        endIfMoved();
    }

    private void fail(String reason) {
        if (failure == null) {
            failure = new DeviceException(DeviceException.Kind.NO_ROUTE, "cannot use " + netmod + ": " + reason);
        }
    }

    private void endIfMoved() {
        if (moving.isEmpty()) {
            router.onSwitchEnded();
            router.progress().completions().end(operation, failure);
        }
    }
}
