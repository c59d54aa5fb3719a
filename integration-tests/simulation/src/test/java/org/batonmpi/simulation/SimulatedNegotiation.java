package org.batonmpi.simulation;

import java.util.List;
import java.util.Locale;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.spi.netmod.Connection;

/** A simulated negotiation. Its steps come at random times, and before the network has healed any of them may fail. */
final class SimulatedNegotiation {
    private static final long STEP_NS = 2_000_000;

    private final Simulation simulation;
    private final SimulatedRank caller;
    private final SimulatedRank answerer;
    private final ConnectAttempt dialled;

    SimulatedNegotiation(SimulatedRank caller, ConnectAttempt dialled) {
        this.caller = caller;
        this.dialled = dialled;
        simulation = caller.simulation;
        answerer = simulation.ranks.get(dialled.peer().id().rank());
    }

    void start() {
        simulation.after(STEP_NS, this::answer);
    }

    private boolean fails() {
        return !simulation.healed && simulation.oneIn(12);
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
        SimulatedNetMod.NetModKind kind =
                SimulatedNetMod.NetModKind.valueOf(chosen.name().toUpperCase(Locale.ROOT));
        SimulatedNetMod near = caller.netMods.get(kind);
        SimulatedNetMod far = answerer.netMods.get(kind);
        if (near == null || !offer.contains(near.transport)) {
            fail(dialled);
            fail(answered);
            return;
        }
        List<Connection> ends = SimulatedNetMod.connect(near, far);
        simulation.after(STEP_NS, () -> caller.guard(() -> attach(dialled, near, ends.get(0))));
        simulation.after(STEP_NS, () -> answerer.guard(() -> attach(answered, far, ends.get(1))));
    }

    private void attach(ConnectAttempt attempt, SimulatedNetMod netMod, Connection connection) {
        if (fails()) {
            try {
                connection.close();
            } catch (OutOfMemoryError e) {
                simulation.count("errors while connecting", 1);
            }
            fail(attempt);
        } else {
            attempt.connected(netMod.transport, netMod.endpoint, connection, true);
        }
    }

    private void fail(ConnectAttempt attempt) {
        if (attempt != null) {
            simulation.after(
                    STEP_NS,
                    () -> (attempt == dialled ? caller : answerer)
                            .guard(() -> attempt.failed(ConnectAttempt.Failure.FAILED, "simulated")));
        }
    }
}
