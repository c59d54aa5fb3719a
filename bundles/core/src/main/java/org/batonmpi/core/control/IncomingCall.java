package org.batonmpi.core.control;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.batonmpi.core.device.Engine;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/** The answering side of a {@link Negotiation}. */
final class IncomingCall {
    private static final int MAX_OFFERED = 256;

    private final Negotiation negotiation;
    private final Line line;
    private final List<String> offered = new ArrayList<>();
    private @Nullable ConnectAttempt admitted;

    IncomingCall(Negotiation negotiation, Line line) {
        this.negotiation = negotiation;
        this.line = line;
    }

    void run() {
        try (line) {
            answer(new ControlFrame.Reader(line.receive()));
        } catch (IOException | RuntimeException | Error e) {
            if (admitted != null) {
                negotiation.fail(admitted, ConnectAttempt.Failure.FAILED, e);
            }
        }
    }

    private void answer(ControlFrame.Reader greeting) throws IOException {
        if (greeting.number(Integer.MAX_VALUE) != Negotiation.VERSION) {
            refuse(Negotiation.REFUSED, "it runs another version of Baton");
            return;
        }
        ProcessId peer = greeting.process();
        boolean sameHost = greeting.text().equals(negotiation.host());
        ConnectAttempt.Intent intent =
                ConnectAttempt.Intent.values()[greeting.number(ConnectAttempt.Intent.values().length)];
        ConnectAttempt.Request request =
                new ConnectAttempt.Request(intent, greeting.number(Integer.MAX_VALUE), greeting.text());
        for (int count = greeting.number(MAX_OFFERED); count > 0; count--) {
            offered.add(greeting.text());
        }
        Engine engine = negotiation.engine();
        ConnectAttempt attempt = engine.admit(peer, request);
        admitted = attempt;
        DeviceException givenUp = attempt == null ? engine.peer(peer).failure() : null;
        if (attempt != null) {
            choose(attempt, sameHost);
        } else if (givenUp != null) {
            refuse(Negotiation.GIVEN_UP, "it says: " + givenUp.getMessage());
        } else {
            refuse(Negotiation.REFUSED, "it is busy calling this rank");
        }
    }

    private void choose(ConnectAttempt attempt, boolean sameHost) throws IOException {
        StringJoiner reasons = new StringJoiner("; ");
        String firstOffered = offered.isEmpty() ? "" : offered.getFirst();
        for (Transport transport; (transport = attempt.ranking().choose(offered, attempt.request())) != null; ) {
            EndpointSlot slot;
            Endpoint endpoint;
            try {
                slot = negotiation.slotOf(transport);
                endpoint = slot.enter(line);
            } catch (IOException e) {
                reasons.add("its " + transport.name() + " is unavailable: " + e.getMessage());
                offered.remove(transport.name());
                continue;
            }
            try {
                boolean first = transport.name().equals(firstOffered);
                reasons.setEmptyValue(first ? "" : "it has no active " + firstOffered + ", or prefers another");
                ControlFrame frame = new ControlFrame().add(Negotiation.CHOSEN).add(transport.name());
                line.send(frame.add(reasons.toString()).add(endpoint.card()).toBytes());
                Remote remote = new Remote(attempt.peer().id(), sameHost, false, line.receive());
                attempt.connected(transport, endpoint, endpoint.connect(remote, line), sameHost);
                return;
            } finally {
                slot.leave(line);
            }
        }
        String reason = reasons.setEmptyValue("it has no active netmod among " + offered)
                .toString();
        attempt.failed(ConnectAttempt.Failure.FAILED, reason);
        refuse(Negotiation.REFUSED, reason);
    }

    private void refuse(int outcome, String reason) throws IOException {
        line.send(new ControlFrame().add(outcome).add(reason).toBytes());
    }
}
