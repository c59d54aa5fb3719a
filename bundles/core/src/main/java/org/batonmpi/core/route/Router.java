package org.batonmpi.core.route;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.stream.PacketLog;
import org.batonmpi.core.stream.ReplayBudget;
import org.batonmpi.core.wire.Words;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Routes;
import org.batonmpi.spi.netmod.Connection;
import org.jspecify.annotations.Nullable;

/** A session's netmods, the one that its user prefers, and the routes that have been in use. */
public final class Router {
    /** The preference that leaves the choice to the core. */
    public static final String AUTO = "auto";

    private final Progress progress;
    private final Switchboard switchboard;
    private final ReplayBudget replayBudget;
    private final long linkTimeoutNs;
    private final long routeTimeoutNs;
    private final String routeTimeoutText;
    private final Words scratch = new Words();
    private final List<Transport> transports = new ArrayList<>();
    private final List<Transport> retiring = new ArrayList<>();
    private final Set<Route> routes = new LinkedHashSet<>();
    private volatile String preferred;
    private @Nullable NetModSwitch switching;
    private boolean upgrades = true;
    private @Nullable DeviceException ended;

    public Router(Progress progress, Settings settings, Switchboard switchboard, ReplayBudget replayBudget) {
        this.progress = progress;
        this.switchboard = switchboard;
        this.replayBudget = replayBudget;
        preferred = settings.text(Setting.NETMOD);
        linkTimeoutNs = settings.number(Setting.LINK_TIMEOUT);
        routeTimeoutNs = settings.number(Setting.ROUTE_TIMEOUT);
        routeTimeoutText = settings.text(Setting.ROUTE_TIMEOUT);
    }

    /** Returns the netmod that later contacts prefer. Needs no lock. */
    public String preferred() {
        return preferred;
    }

    /** Returns the netmods that may be used. */
    public List<Transport> transports() {
        return transports;
    }

    /** Returns those, and the retiring ones that still have a path. */
    public List<Transport> transportsInUse() {
        if (retiring.isEmpty()) {
            return transports;
        }
        retiring.removeIf(Transport::hasRetired);
        List<Transport> all = new ArrayList<>(transports);
        all.addAll(retiring);
        return all;
    }

    /** Offers a netmod. Routes for which it is the better choice move to it. */
    public void add(Transport transport) {
        transports.add(transport);
        for (Route route : routes) {
            route.connector().onNetmodAdded(transport.name());
        }
    }

    /** Starts to move everything off a netmod. The operation ends when its last connection has closed. */
    public Operation retire(Transport transport) {
        transports.remove(transport);
        retiring.add(transport);
        for (Route route : routes) {
            route.peer().scheduleRoute();
        }
        return transport.retire();
    }

    /** Starts {@link Routes#use}. The operation ends when the routes have moved. One may be under way at a time. */
    public Operation use(String netmod) {
        NetModSwitch started = new NetModSwitch(this, netmod);
        switching = started;
        return started.start(ended);
    }

    /** Leaves every route where it is, because the session is about to end. */
    public void stopUpgrading() {
        upgrades = false;
    }

    /** Fails calls of {@link #use}, now and later. */
    public void close(DeviceException reason) {
        ended = reason;
        if (switching != null) {
            switching.abandon(reason);
        }
    }

    Progress progress() {
        return progress;
    }

    long linkTimeoutNs() {
        return linkTimeoutNs;
    }

    long routeTimeoutNs() {
        return routeTimeoutNs;
    }

    String routeTimeoutText() {
        return routeTimeoutText;
    }

    boolean allowsUpgrades() {
        return upgrades;
    }

    Set<Route> routes() {
        return routes;
    }

    void dial(ConnectAttempt attempt) {
        switchboard.dial(attempt);
    }

    Path newPath(PeerState peer, Transport transport, Connection connection, boolean sameHost) {
        return new Path(peer, transport, connection, sameHost, progress.poller(), scratch);
    }

    Loopback newLoopback() {
        return new Loopback(new PacketLog(replayBudget));
    }

    /** Prefers a netmod for every pair from now on. */
    void prefer(String netmod) {
        preferred = netmod;
        for (Route route : routes) {
            route.connector().forgetWish();
        }
    }

    void onAdvanced(Route route) {
        routes.add(route);
        if (switching != null) {
            switching.check(route);
        }
    }

    boolean isSwitching(Route route) {
        return switching != null && switching.isMoving(route);
    }

    void onSwitchConnected(Route route, ConnectAttempt attempt, Path path) {
        if (switching == null || !switching.onConnected(route, attempt, path)) {
            path.onBroken("the session has ended");
        }
    }

    void onSwitchFailed(Route route, ConnectAttempt attempt, ConnectAttempt.Failure failure, String reason) {
        if (switching != null) {
            switching.onFailed(route, attempt, failure, reason);
        }
    }

    void onUnreachable(Route route, DeviceException reason) {
        if (switching != null) {
            switching.giveUp(route, reason);
        }
    }

    void onSwitchEnded() {
        switching = null;
    }
}
