package org.batonmpi.simulation;

import java.util.List;
import java.util.Locale;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.spi.netmod.Connection;

/** A simulated negotiation. Its steps come at random times, and before the network has healed any of them may fail. */
final class Call {
    private static final long STEP_NS = 2_000_000;

    private final World world;
    private final Rank caller;
    private final Rank answerer;
    private final ConnectAttempt dialled;

    Call(Rank caller, ConnectAttempt dialled) {
        this.caller = caller;
        this.dialled = dialled;
        world = caller.world;
        answerer = world.ranks.get(dialled.peer().id().rank());
    }

    void start() {
        world.after(STEP_NS, this::answer);
    }

    private boolean fails() {
        return !world.healed && world.oneIn(12);
    }

    private void answer() {
        if (answerer.dead) {
            caller.guard(() -> dialled.failed(ConnectAttempt.Failure.GONE, "refused"));
            return;
        }
        ConnectAttempt answered = fails() ? null : answerer.admit(caller, dialled);
        List<Transport> offer = dialled.ranking().candidates(true);
        Transport chosen = answered == null
                ? null
                : answered.ranking().choose(offer.stream().map(Transport::name).toList(), dialled.request());
        if (chosen == null) {
            fail(dialled);
            fail(answered);
            return;
        }
        Bundle.Kind kind = Bundle.Kind.valueOf(chosen.name().toUpperCase(Locale.ROOT));
        Bundle near = caller.bundles.get(kind);
        Bundle far = answerer.bundles.get(kind);
        if (near == null || !offer.contains(near.transport)) {
            fail(dialled);
            fail(answered);
            return;
        }
        List<Connection> ends = Bundle.connect(near, far);
        world.after(STEP_NS, () -> caller.guard(() -> attach(dialled, near, ends.get(0))));
        world.after(STEP_NS, () -> answerer.guard(() -> attach(answered, far, ends.get(1))));
    }

    private void attach(ConnectAttempt attempt, Bundle bundle, Connection connection) {
        if (fails()) {
            connection.close();
            fail(attempt);
        } else {
            attempt.connected(bundle.transport, bundle.endpoint, connection, true);
        }
    }

    private void fail(ConnectAttempt attempt) {
        if (attempt != null) {
            world.after(
                    STEP_NS,
                    () -> (attempt == dialled ? caller : answerer)
                            .guard(() -> attempt.failed(ConnectAttempt.Failure.FAILED, "simulated")));
        }
    }
}
