package org.batonmpi.core.control;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.core.route.Ranking;
import org.batonmpi.core.route.Router;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/** The caller's side of a {@link Negotiation}: one line for each netmod tried. */
final class OutgoingCall {
    /** A call to a paused peer stays in its kernel's queue, which is not endless. So it is repeated only this often. */
    private static final Duration PAUSED_PATIENCE = Duration.ofHours(1);

    /** One call may have been cut off just after the kernel took it. */
    private static final int UNANSWERED_CALLS = 2;

    private final Negotiation negotiation;
    private final ConnectAttempt attempt;
    private final Ranking ranking;
    private final AddressBook.Contact contact;
    private final boolean sameHost;
    private final List<Transport> offer;
    private final Map<Transport, Integer> realCosts = new HashMap<>();
    private final StringJoiner reasons = new StringJoiner("; ");
    private ConnectAttempt.Failure failure = ConnectAttempt.Failure.UNREACHABLE;

    OutgoingCall(Negotiation negotiation, ConnectAttempt attempt) throws IOException {
        this.negotiation = negotiation;
        this.attempt = attempt;
        ranking = attempt.ranking();
        contact = negotiation.addressBook().find(attempt.peer().id());
        sameHost = contact.address().host().equals(negotiation.host());
        offer = ranking.candidates(sameHost);
    }

    void run() throws IOException {
        // With nothing to offer, a call still shows whether the peer is alive.
        boolean mustCall = attempt.request().intent() == ConnectAttempt.Intent.CONTACT;
        for (; mustCall || !offer.isEmpty(); mustCall = false) {
            try (Line line = dial()) {
                if (!offer.isEmpty() && tryOn(line)) {
                    return;
                }
            }
        }
        attempt.failed(
                failure, reasons.setEmptyValue("no active netmod reaches it").toString());
    }

    /** Calls the peer, and waits for it for as long as its host answers. */
    private Line dial() throws IOException {
        String service = Negotiation.service(attempt.peer().id());
        for (int unanswered = 0; ; ) {
            try {
                Duration patience = unanswered < UNANSWERED_CALLS ? attempt.patience() : PAUSED_PATIENCE;
                Line line = Dialler.dial(contact.address(), service, contact.secret(), patience);
                line.timeout(attempt.patience());
                return line;
            } catch (Dialler.UnansweredException e) {
                if (++unanswered >= UNANSWERED_CALLS) {
                    onPaused();
                }
            }
        }
    }

    private void onPaused() {
        attempt.paused();
        String text = "rank " + negotiation.self().rank() + " is waiting for " + attempt.peer()
                + ", which does not answer although its host does: it may be stopped, in a debugger or short of memory";
        negotiation.notices().accept(text, text);
    }

    private boolean tryOn(Line line) throws IOException {
        line.send(greeting());
        ControlFrame.Reader answer = new ControlFrame.Reader(line.receive());
        int outcome = answer.number(Negotiation.GIVEN_UP + 1);
        if (outcome != Negotiation.CHOSEN) {
            reasons.add(answer.text());
            failure = outcome == Negotiation.GIVEN_UP ? ConnectAttempt.Failure.GONE : ConnectAttempt.Failure.FAILED;
            offer.clear();
            return false;
        }
        Transport transport = take(answer.text());
        String passedOver = answer.text();
        if (!passedOver.isEmpty()) {
            reasons.add(passedOver);
        }
        EndpointSlot slot = negotiation.slotOf(transport);
        try {
            Remote remote = new Remote(attempt.peer().id(), sameHost, true, answer.bytes());
            return connect(line, transport, slot.enter(line), remote);
        } catch (IOException | RuntimeException | LinkageError e) {
            failure = ConnectAttempt.Failure.FAILED;
            reasons.add(transport.name() + ": " + Negotiation.describe(e));
            offer.sort(Comparator.comparingLong(this::placeOf));
            return false;
        } finally {
            slot.leave(line);
        }
    }

    private byte[] greeting() {
        ConnectAttempt.Request request = attempt.request();
        ControlFrame frame = new ControlFrame().add(Negotiation.VERSION);
        frame.add(negotiation.self()).add(negotiation.host());
        frame.add(request.intent().ordinal()).add(request.knownEpoch()).add(request.preferred());
        frame.add(offer.size());
        for (Transport transport : offer) {
            frame.add(transport.name());
        }
        return frame.toBytes();
    }

    private Transport take(String name) throws IOException {
        for (int i = 0; i < offer.size(); i++) {
            if (offer.get(i).name().equals(name)) {
                return offer.remove(i);
            }
        }
        throw new IOException("the peer chose " + name + ", which was not offered");
    }

    private boolean connect(Line line, Transport transport, Endpoint endpoint, Remote remote) throws IOException {
        int cost = endpoint.cost(remote);
        if (cost == NetMod.UNREACHABLE) {
            reasons.add(doesNotReach(transport.name()));
            return false;
        }
        if (!attempt.wouldGainFrom(transport, cost)) {
            reasons.add(transport.name() + " is no better");
            return false;
        }
        if (!offer.isEmpty()
                && placeOf(transport) < placeOf(offer.getFirst())
                && ranking.rank(transport, cost) > placeOf(offer.getFirst())) {
            putBack(transport, cost); // Dearer than it looked: the others get their turn first.
            return false;
        }
        line.send(endpoint.card());
        Connection connection;
        try {
            connection = endpoint.connect(remote, line);
        } catch (IOException e) {
            // The netmod's best way to the peer has failed, but it may have a slower one.
            int nextCost = endpoint.cost(remote);
            if (nextCost > realCosts.getOrDefault(transport, cost) && nextCost != NetMod.UNREACHABLE) {
                putBack(transport, nextCost);
            }
            throw e;
        }
        explainChoice(transport.name());
        attempt.connected(transport, endpoint, connection, sameHost);
        return true;
    }

    private void putBack(Transport transport, int cost) {
        realCosts.put(transport, cost);
        offer.add(transport);
        offer.sort(Comparator.comparingLong(this::placeOf));
    }

    /** A peer on this kernel may be in another container. So after a failure, it is taken to cost what a far one does. */
    private long placeOf(Transport transport) {
        int guess = transport.estimateCost(sameHost && failure == ConnectAttempt.Failure.UNREACHABLE);
        return ranking.rank(transport, realCosts.getOrDefault(transport, guess));
    }

    private String doesNotReach(String netmod) {
        return netmod + " does not reach it" + (sameHost ? "" : " on another host");
    }

    /** Says why a pair's first path is not on the netmod that the user asked for. */
    private void explainChoice(String chosen) {
        String wanted = attempt.request().preferred();
        if (attempt.request().knownEpoch() != 0 || wanted.equals(Router.AUTO) || wanted.equals(chosen)) {
            return;
        }
        boolean offered = false;
        for (Transport transport : ranking.candidates(sameHost)) {
            offered |= transport.name().equals(wanted);
        }
        String text = "rank " + negotiation.self().rank() + " uses " + chosen + " and not " + wanted + " for "
                + attempt.peer() + ", and perhaps for others: " + (offered ? reasons : doesNotReach(wanted));
        negotiation.notices().accept(chosen + " for " + wanted, text);
    }
}
