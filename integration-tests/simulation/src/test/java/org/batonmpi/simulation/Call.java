package org.batonmpi.simulation;

import java.util.List;
import java.util.Locale;
import org.batonmpi.core.engine.Attempt;
import org.batonmpi.core.engine.Transport;
import org.batonmpi.spi.netmod.Connection;

/** A simulated negotiation. Its steps come at random times, and before the network has healed any of them may fail. */
final class Call {
    private static final long STEP_NS = 2_000_000;

    private final World world;
    private final Rank caller;
    private final Rank answerer;
    private final Attempt dialled;

    Call(Rank caller, Attempt dialled) {
        this.caller = caller;
        this.dialled = dialled;
        world = caller.world;
        answerer = world.ranks.get(dialled.peer().rank());
    }

    void start() {
        world.after(STEP_NS, this::answer);
    }

    private boolean fails() {
        return !world.healed && world.oneIn(12);
    }

    private void answer() {
        if (answerer.dead) {
            dialled.failed(Attempt.Failure.GONE, "refused");
            return;
        }
        Attempt answered = fails() ? null : answerer.engine.admit(caller.id, dialled.request());
        List<Transport> offer = dialled.candidates(true);
        Transport chosen = answered == null
                ? null
                : answered.choose(offer.stream().map(Transport::name).toList());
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
        world.after(STEP_NS, () -> attach(dialled, near, ends.get(0)));
        world.after(STEP_NS, () -> attach(answered, far, ends.get(1)));
    }

    private void attach(Attempt attempt, Bundle bundle, Connection connection) {
        if (fails()) {
            connection.close();
            fail(attempt);
        } else {
            attempt.connected(bundle.transport, bundle.endpoint, connection, true);
        }
    }

    private void fail(Attempt attempt) {
        if (attempt != null) {
            world.after(STEP_NS, () -> attempt.failed(Attempt.Failure.FAILED, "simulated"));
        }
    }
}
