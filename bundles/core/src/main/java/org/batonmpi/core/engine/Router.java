package org.batonmpi.core.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Decides which netmod each pair should use, and dials when a pair has no path or could have a better one. */
final class Router {
    static final String AUTO = "auto";
    private static final long FIRST_RETRY_NS = 2_000_000;
    private static final long LAST_RETRY_NS = 250_000_000;
    /** A refusal this persistent is a closed port, and no passing rule of a firewall. */
    private static final long GONE_NS = 500_000_000;

    private static final long STRIKE_MEMORY_NS = 30_000_000_000L;
    private static final long FIRST_ASIDE_NS = 250_000_000;
    private static final int MAX_DOUBLINGS = 7;

    private final Engine engine;
    private final long routeTimeoutNs;
    final List<Transport> transports = new ArrayList<>();
    volatile String preferred;

    @Nullable
    Move move;

    Router(Engine engine) {
        this.engine = engine;
        preferred = engine.settings.text(Setting.NETMOD);
        routeTimeoutNs = engine.settings.number(Setting.ROUTE_TIMEOUT);
    }

    void add(Transport transport) {
        transports.add(transport);
        for (Vc vc : engine.contacted) {
            vc.route.strikes.remove(transport.name);
            vc.route.retryNs = Long.MIN_VALUE;
            vc.route.reconsiderNs = Long.MIN_VALUE;
            vc.unsettle();
        }
    }

    void retire(Transport transport) {
        transports.remove(transport);
        transport.retiring = true;
        Operations.begin(transport.retired);
        if (transport.connections == 0) {
            onIdle(transport);
        }
        for (Vc vc : engine.contacted) {
            vc.unsettle();
        }
    }

    void onIdle(Transport transport) {
        if (transport.retiring) {
            transport.endpoint = null;
        }
        if (Operations.isPending(transport.retired)) {
            engine.completions.end(transport.retired);
        }
    }

    Operation use(String netmod) {
        return new Move(engine, netmod).start();
    }

    /** Makes sure that a VC has, or is looking for, a path. */
    void activate(Vc vc) {
        if (!vc.active && vc.failure == null) {
            vc.active = true;
            engine.contacted.add(vc);
            vc.unsettle();
        }
    }

    Operation awaitRoute(Vc vc) {
        Operation operation = new Operation();
        Operations.begin(operation);
        vc.route.waiting.add(operation);
        activate(vc);
        vc.unsettle();
        return operation;
    }

    /** Does what follows from the state of a VC's paths. */
    void advance(Vc vc) {
        Route route = vc.route;
        Path current = route.current();
        if (vc.failure != null || (current != null && current.opened)) {
            endWaiting(route, vc.failure);
        }
        if (move != null) {
            move.check(vc);
        }
        if (!vc.active || route.dialling != null || route.answering != 0 || engine.closing.isFinished(vc)) {
            return;
        }
        long now = engine.surroundings.nowNs();
        if (current == null && vc.isSelf()) {
            Loopback.attach(engine, vc);
        } else if (current == null && now < route.retryNs) {
            engine.wakeAt(route.retryNs);
        } else if (current == null) {
            route.dialling = dial(vc, Attempt.Intent.CONTACT, preferred(vc), transports, null);
        } else if (current.opened && route.reconsiderNs <= now) {
            route.reconsiderNs = Long.MAX_VALUE;
            List<Transport> better = betterThan(current, preferred(vc), Attempt.Intent.UPGRADE);
            if (!better.isEmpty() && !vc.isSelf() && !engine.closing.isEnding()) {
                route.dialling = dial(vc, Attempt.Intent.UPGRADE, preferred(vc), better, null);
            }
        }
    }

    private void endWaiting(Route route, @Nullable DeviceException failure) {
        while (!route.waiting.isEmpty()) {
            engine.completions.end(route.waiting.removeLast(), failure);
        }
    }

    List<Transport> betterThan(Path path, String wish, Attempt.Intent intent) {
        Attempt trial = new Attempt(engine, path.vc, new Attempt.Request(intent, 0, wish), true, transports);
        List<Transport> ordered = trial.candidates(path.sameHost);
        return ordered.subList(0, Math.max(0, ordered.indexOf(path.transport)));
    }

    Attempt dial(Vc vc, Attempt.Intent intent, String wish, List<Transport> candidates, @Nullable Move cause) {
        Attempt attempt = new Attempt(engine, vc, new Attempt.Request(intent, vc.route.epoch, wish), true, candidates);
        attempt.move = cause;
        engine.surroundings.dial(attempt);
        return attempt;
    }

    @Nullable
    Attempt admit(Vc vc, Attempt.Request request) {
        boolean contact = request.intent() == Attempt.Intent.CONTACT;
        // When both sides make contact at once, the leader's call is the one that goes through.
        if (vc.failure != null || (contact && vc.leader && vc.route.dialling != null && vc.route.failedDials == 0)) {
            return null;
        }
        vc.route.answering += contact ? 1 : 0;
        return new Attempt(engine, vc, request, false, transports);
    }

    /** Notes that an attempt has been committed or has failed, and tells whether that is news. */
    boolean onOver(Attempt attempt) {
        if (attempt.over) {
            return false;
        }
        attempt.over = true;
        Route route = attempt.vc.route;
        if (route.dialling == attempt) {
            route.dialling = null;
        } else if (!attempt.dialled && attempt.request.intent() == Attempt.Intent.CONTACT) {
            route.answering--;
        }
        attempt.vc.unsettle();
        return true;
    }

    void onFailed(Attempt attempt, Attempt.Failure failure, String reason) {
        Vc vc = attempt.vc;
        Route route = vc.route;
        if (!onOver(attempt) || !attempt.dialled) {
            return;
        }
        if (attempt.move != null) {
            attempt.move.onFailed(attempt, failure, reason);
        }
        if (attempt.request.intent() != Attempt.Intent.CONTACT || route.current() != null || !vc.active) {
            return;
        }
        long now = engine.surroundings.nowNs();
        route.retryNs = now + Math.min(LAST_RETRY_NS, FIRST_RETRY_NS << Math.min(route.failedDials++, MAX_DOUBLINGS));
        route.goneSinceNs = failure == Attempt.Failure.GONE ? Math.min(route.goneSinceNs, now) : Long.MAX_VALUE;
        route.neededSinceNs = engine.failures.isNeeded(vc) ? Math.min(route.neededSinceNs, now) : Long.MAX_VALUE;
        if (failure == Attempt.Failure.GONE && (now - route.goneSinceNs >= GONE_NS || engine.closing.mayBeGone(vc))) {
            engine.failures.onGone(vc, reason);
        } else if (route.neededSinceNs <= now - routeTimeoutNs) {
            route.neededSinceNs = Long.MAX_VALUE;
            String text = "no netmod has reached " + vc + " for " + engine.settings.text(Setting.ROUTE_TIMEOUT) + ": "
                    + reason;
            DeviceException timeout = new DeviceException(DeviceException.Kind.NO_ROUTE, text);
            Log.warn(text); // A nonblocking send shows its failure only when it is waited for, which may be never.
            endWaiting(route, timeout);
            engine.failures.onNoRoute(vc, timeout);
        }
    }

    /** Learns from the path with the highest epoch what the pair's users want. */
    void onNewest(Path path) {
        if (path.attempt.request.intent() == Attempt.Intent.USE) {
            path.vc.route.wanted = path.attempt.request.preferred();
            path.vc.route.strikes.remove(path.transport.name);
        }
        activate(path.vc);
    }

    void onOpened(Path path) {
        Route route = path.vc.route;
        route.failedDials = 0;
        route.retryNs = Long.MIN_VALUE;
        route.neededSinceNs = Long.MAX_VALUE;
        route.goneSinceNs = Long.MAX_VALUE;
    }

    /** Sets a netmod aside, for longer each time, if it keeps breaking. Its first break is only a reason to redial. */
    void onBroken(Path path, String reason) {
        Route route = path.vc.route;
        // The end of a path that was on its way out says nothing of its netmod, nor of the path that has followed it.
        if (path.vc.failure != null || path.transport.retiring || path.draining) {
            return;
        }
        Log.debug("the " + path.transport.name + " path to " + path.vc + " broke: " + reason);
        long now = engine.surroundings.nowNs();
        Route.Strikes last = route.strikes.get(path.transport.name);
        int count = last != null && now - last.asideUntilNs() < STRIKE_MEMORY_NS ? last.count() + 1 : 0;
        long until = count == 0 ? now : now + (FIRST_ASIDE_NS << Math.min(count - 1, MAX_DOUBLINGS));
        route.strikes.put(path.transport.name, new Route.Strikes(count, until));
        route.reconsiderNs = until;
    }

    Set<String> setAside(Vc vc) {
        Set<String> names = new HashSet<>();
        long now = engine.surroundings.nowNs();
        for (Map.Entry<String, Route.Strikes> entry : vc.route.strikes.entrySet()) {
            long until = entry.getValue().asideUntilNs();
            if (now < until) {
                names.add(entry.getKey());
                vc.route.reconsiderNs = Math.min(vc.route.reconsiderNs, until);
            }
        }
        return names;
    }

    String preferred(Vc vc) {
        return vc.route.wanted != null ? vc.route.wanted : preferred;
    }

    /** A call that a partition has swallowed should be given up soon; one to a busy peer, less soon each time. */
    Duration patience(Vc vc, Attempt.Intent intent) {
        boolean recovering = intent == Attempt.Intent.CONTACT && vc.route.broke;
        long linkTimeoutNs = engine.settings.number(Setting.LINK_TIMEOUT);
        return Duration.ofNanos(recovering ? linkTimeoutNs << Math.min(vc.route.failedDials, 3) : routeTimeoutNs);
    }
}
