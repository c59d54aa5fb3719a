package org.batonmpi.core.engine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Routes;
import org.jspecify.annotations.Nullable;

/** One call of {@link Routes#use}: connects to every peer, and only then proposes the new paths. */
final class Move {
    private final Engine engine;
    private final String netmod;
    private final Operation operation = new Operation();
    private final Set<Vc> considered = new HashSet<>();
    private final Set<Attempt> connecting = new HashSet<>();
    private final List<Path> connected = new ArrayList<>();
    private boolean proposed;
    private int moving;
    private @Nullable DeviceException failure;

    Move(Engine engine, String netmod) {
        this.engine = engine;
        this.netmod = netmod;
    }

    Operation start() {
        Operations.begin(operation);
        engine.router.move = this;
        failure = engine.ended;
        proceed();
        return operation;
    }

    private List<Transport> transports() {
        List<Transport> named = new ArrayList<>();
        for (Transport transport : engine.router.transports) {
            if (netmod.equals(Router.AUTO) || transport.name.equals(netmod)) {
                named.add(transport);
            }
        }
        return named;
    }

    private void proceed() {
        if (!connecting.isEmpty()) {
            return;
        }
        if (failure == null && transports().isEmpty()) {
            fail("there is no such netmod any more");
        }
        // Peers that were contacted while the others were being dialled move too.
        for (Vc vc : engine.contacted) {
            if (failure == null && vc.active && !vc.isSelf() && considered.add(vc) && !isThere(vc)) {
                connecting.add(engine.router.dial(vc, Attempt.Intent.USE, netmod, transports(), this));
            }
        }
        if (!connecting.isEmpty()) {
            return;
        }
        proposed = true;
        if (failure == null) {
            engine.router.preferred = netmod;
            for (Vc vc : engine.contacted) {
                vc.route.wanted = null;
            }
        }
        for (Path path : connected) {
            if (failure != null) {
                path.onBroken("another peer could not be reached");
            } else {
                moving++;
                path.vc.route.moving = path;
                engine.cutover.propose(path);
            }
        }
        connected.clear();
        endIfMoved();
    }

    private boolean isThere(Vc vc) {
        Path current = vc.route.current();
        return current != null
                && current.opened
                && (netmod.equals(Router.AUTO)
                        ? engine.router
                                .betterThan(current, netmod, Attempt.Intent.USE)
                                .isEmpty()
                        : current.transport.name.equals(netmod));
    }

    void onConnected(Path path) {
        if (!connecting.remove(path.attempt)) {
            path.onBroken("the session has ended");
            return;
        }
        connected.add(path);
        proceed();
    }

    void onFailed(Attempt attempt, Attempt.Failure kind, String reason) {
        if (proposed) {
            return;
        }
        connected.removeIf(path -> path.attempt == attempt);
        if (kind == Attempt.Failure.FAILED && attempt.vc.active && !attempt.vc.close.received) {
            fail(attempt.vc + " could not be reached: " + reason);
        }
        connecting.remove(attempt);
        proceed();
    }

    /** Sees whether the route to a peer has moved, or never will. */
    void check(Vc vc) {
        Path path = vc.route.moving;
        if (path == null) {
            return;
        }
        Path current = vc.route.current();
        if (path.opened || !vc.active) {
            settle(vc);
        } else if (path.epoch == 0 && path.closed) {
            if (!vc.close.received) {
                fail("the new path to " + vc + " broke: " + path.broken);
            }
            settle(vc);
        } else if (path.epoch != 0 && current != null && current.epoch > path.epoch) {
            if (current.transport.name.equals(path.transport.name)) {
                vc.route.moving = current;
                check(vc);
            } else {
                fail("the route to " + vc + " was superseded by one over " + current.transport.name);
                settle(vc);
            }
        }
    }

    /** Stops waiting for a peer that no netmod reaches. */
    void giveUp(Vc vc, DeviceException reason) {
        if (vc.route.moving != null) {
            fail(String.valueOf(reason.getMessage()));
            settle(vc);
        }
    }

    /** Ends the call because the session has ended. */
    void abandon(DeviceException reason) {
        failure = reason;
        proposed = true;
        connecting.clear();
        moving = 0;
        endIfMoved();
    }

    private void settle(Vc vc) {
        vc.route.moving = null;
        moving--;
        endIfMoved();
    }

    private void fail(String reason) {
        if (failure == null) {
            failure = new DeviceException(DeviceException.Kind.NO_ROUTE, "cannot use " + netmod + ": " + reason);
        }
    }

    private void endIfMoved() {
        if (moving == 0) {
            engine.router.move = null;
            engine.completions.end(operation, failure);
        }
    }
}
