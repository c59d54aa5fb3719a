package org.batonmpi.core.control;

import java.io.IOException;
import java.util.Map;
import java.util.function.BiConsumer;
import org.batonmpi.core.device.Engine;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.ProcessId;

/**
 * How two ranks agree on a netmod and connect it, on a line of its own. {@link OutgoingCall} and {@link IncomingCall}
 * are the two sides.
 *
 * <pre>
 * caller     version, caller, host, intent, known epoch, preferred netmod, netmods offered
 * answerer   CHOSEN, netmod, why not the earlier ones, card  |  REFUSED or GIVEN_UP, reason
 * caller     card; or it hangs up, and calls again without that netmod
 * both       Endpoint.connect
 * </pre>
 *
 * @param host names this process's kernel
 * @param notices tells the user something, once for each subject
 */
record Negotiation(
        Engine engine,
        ProcessId self,
        String host,
        AddressBook addressBook,
        Map<Transport, EndpointSlot> slots,
        BiConsumer<String, String> notices) {
    static final int VERSION = 2;
    static final int CHOSEN = 0;
    static final int REFUSED = 1;
    static final int GIVEN_UP = 2;

    /** Names the service after its process, since a port may pass to another rank of the same job. */
    static String service(ProcessId process) {
        return "path " + process.job() + " " + process.rank();
    }

    /** Carries out an attempt of this side. It ends one way or the other, whatever is thrown. */
    void dial(ConnectAttempt attempt) {
        try {
            new OutgoingCall(this, attempt).run();
        } catch (Dialler.GoneException e) {
            fail(attempt, ConnectAttempt.Failure.GONE, e);
        } catch (IOException | RuntimeException | Error e) {
            fail(attempt, ConnectAttempt.Failure.FAILED, e);
        }
    }

    /** Answers a peer's attempt. */
    void answer(Line line) {
        new IncomingCall(this, line).run();
    }

    /** Ends an attempt. The pair cannot connect until that has been done, so it waits out a full heap. */
    void fail(ConnectAttempt attempt, ConnectAttempt.Failure failure, Throwable cause) {
        Gate gate = engine.progress().gate();
        try {
            gate.awaitReserve(Long.MAX_VALUE);
            attempt.failed(failure, describe(cause));
        } catch (RuntimeException | Error e) {
            gate.fail(e);
        }
    }

    EndpointSlot slotOf(Transport transport) throws IOException {
        EndpointSlot slot = slots.get(transport);
        if (slot == null) {
            throw new IOException("netmod " + transport.name() + " has stopped");
        }
        return slot;
    }

    static String describe(Throwable thrown) {
        return thrown instanceof IOException && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    }
}
