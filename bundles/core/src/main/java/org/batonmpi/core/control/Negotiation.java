package org.batonmpi.core.control;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.batonmpi.core.engine.Attempt;
import org.batonmpi.core.engine.Engine;
import org.batonmpi.core.engine.Transport;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/**
 * How two ranks agree on a netmod and connect it, on a line of its own.
 *
 * <pre>
 * caller     version, caller, host, intent, known epoch, preferred netmod, netmods offered
 * answerer   CHOSEN, netmod, card  |  REFUSED or GIVEN_UP, reason
 * caller     card; or it hangs up, and calls again without that netmod
 * both       Endpoint.connect
 * </pre>
 */
final class Negotiation {
    private static final int VERSION = 1;
    private static final int CHOSEN = 0;
    private static final int REFUSED = 1;
    private static final int GIVEN_UP = 2;
    private static final int MAX_OFFERED = 256;

    private final Engine engine;
    private final ProcessId self;
    private final String host;
    private final Directory directory;
    private final Map<Transport, Slot> slots;

    Negotiation(Engine engine, ProcessId self, String host, Directory directory, Map<Transport, Slot> slots) {
        this.engine = engine;
        this.self = self;
        this.host = host;
        this.directory = directory;
        this.slots = slots;
    }

    /** Names the service after its process, since a port may pass to another rank of the same job. */
    static String service(ProcessId process) {
        return "path " + process.job() + " " + process.rank();
    }

    void dial(Attempt attempt) {
        try {
            new Call(attempt).run();
        } catch (Dialler.GoneException e) {
            attempt.failed(Attempt.Failure.GONE, String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException | LinkageError e) {
            attempt.failed(Attempt.Failure.FAILED, describe(e));
        }
    }

    /** The caller's side: one line for each netmod tried. */
    private final class Call {
        private final Attempt attempt;
        private final Directory.Contact contact;
        private final boolean sameHost;
        private final List<Transport> offer;
        private final Set<Transport> putBack = new HashSet<>();
        private final StringJoiner reasons = new StringJoiner("; ");
        private Attempt.Failure failure = Attempt.Failure.UNREACHABLE;

        Call(Attempt attempt) throws IOException {
            this.attempt = attempt;
            contact = directory.find(attempt.peer());
            sameHost = contact.address().host().equals(host);
            offer = attempt.candidates(sameHost);
            reasons.setEmptyValue("no active netmod reaches it");
        }

        void run() throws IOException {
            // With nothing to offer, a call still shows whether the peer is alive.
            boolean mustCall = attempt.request().intent() == Attempt.Intent.CONTACT;
            for (; mustCall || !offer.isEmpty(); mustCall = false) {
                try (Line line = Dialler.dial(
                        contact.address(), service(attempt.peer()), contact.secret(), attempt.patience())) {
                    if (!offer.isEmpty() && tryOn(line)) {
                        return;
                    }
                }
            }
            attempt.failed(failure, reasons.toString());
        }

        private boolean tryOn(Line line) throws IOException {
            Attempt.Request request = attempt.request();
            Frame hello = new Frame().add(VERSION).add(self).add(host);
            hello.add(request.intent().ordinal())
                    .add(request.knownEpoch())
                    .add(request.preferred())
                    .add(offer.size());
            for (Transport transport : offer) {
                hello.add(transport.name());
            }
            line.send(hello.toBytes());
            Frame.Reader answer = new Frame.Reader(line.receive());
            int outcome = answer.number(GIVEN_UP + 1);
            if (outcome != CHOSEN) {
                reasons.add(answer.text());
                failure = outcome == GIVEN_UP ? Attempt.Failure.GONE : Attempt.Failure.FAILED;
                offer.clear();
                return false;
            }
            Transport transport = take(answer.text());
            Slot slot = slotOf(transport);
            try {
                return connect(
                        line, transport, slot.enter(line), new Remote(attempt.peer(), sameHost, true, answer.bytes()));
            } catch (IOException | RuntimeException | LinkageError e) {
                failure = Attempt.Failure.FAILED;
                reasons.add(transport.name() + ": " + describe(e));
                // A peer on this kernel may be in another container, and then costs what a far one does.
                List<Transport> far = attempt.candidates(false);
                offer.sort(Comparator.comparingInt(other -> far.contains(other) ? far.indexOf(other) : far.size()));
                return false;
            } finally {
                slot.leave(line);
            }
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
                reasons.add(transport.name() + " does not reach it");
                return false;
            }
            if (!offer.isEmpty()
                    && failure == Attempt.Failure.UNREACHABLE
                    && attempt.candidates(sameHost).indexOf(transport)
                            < attempt.candidates(sameHost).indexOf(offer.getFirst())
                    && !attempt.beats(transport, cost, offer.getFirst(), sameHost)
                    && putBack.add(transport)) {
                offer.add(transport); // Dearer than it looked: the others get their turn first.
                return false;
            }
            line.send(endpoint.card());
            attempt.connected(transport, endpoint, endpoint.connect(remote, line), sameHost);
            return true;
        }
    }

    void answer(Line line) {
        Attempt attempt = null;
        try (line) {
            Frame.Reader hello = new Frame.Reader(line.receive());
            if (hello.number(Integer.MAX_VALUE) != VERSION) {
                refuse(line, "it runs another version of Baton");
                return;
            }
            ProcessId peer = hello.process();
            boolean sameHost = hello.text().equals(host);
            Attempt.Intent intent = Attempt.Intent.values()[hello.number(Attempt.Intent.values().length)];
            Attempt.Request request = new Attempt.Request(intent, hello.number(Integer.MAX_VALUE), hello.text());
            List<String> offered = new ArrayList<>();
            for (int count = hello.number(MAX_OFFERED); count > 0; count--) {
                offered.add(hello.text());
            }
            attempt = engine.admit(peer, request);
            DeviceException givenUp = attempt == null ? engine.peer(peer).failure() : null;
            if (givenUp != null) {
                line.send(new Frame()
                        .add(GIVEN_UP)
                        .add("it says: " + givenUp.getMessage())
                        .toBytes());
            } else if (attempt == null) {
                refuse(line, "it is busy calling this rank");
            } else {
                choose(line, attempt, offered, sameHost);
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            if (attempt != null) {
                attempt.failed(Attempt.Failure.FAILED, describe(e));
            }
        }
    }

    private void choose(Line line, Attempt attempt, List<String> offered, boolean sameHost) throws IOException {
        StringJoiner reasons = new StringJoiner("; ").setEmptyValue("it has no active netmod among " + offered);
        for (Transport transport; (transport = attempt.choose(offered)) != null; offered.remove(transport.name())) {
            Slot slot;
            Endpoint endpoint;
            try {
                slot = slotOf(transport);
                endpoint = slot.enter(line);
            } catch (IOException e) {
                reasons.add("its " + transport.name() + " is unavailable: " + e.getMessage());
                continue;
            }
            try {
                line.send(new Frame()
                        .add(CHOSEN)
                        .add(transport.name())
                        .add(endpoint.card())
                        .toBytes());
                Remote remote = new Remote(attempt.peer(), sameHost, false, line.receive());
                attempt.connected(transport, endpoint, endpoint.connect(remote, line), sameHost);
                return;
            } finally {
                slot.leave(line);
            }
        }
        attempt.failed(Attempt.Failure.FAILED, reasons.toString());
        refuse(line, reasons.toString());
    }

    private Slot slotOf(Transport transport) throws IOException {
        Slot slot = slots.get(transport);
        if (slot == null) {
            throw new IOException("netmod " + transport.name() + " has stopped");
        }
        return slot;
    }

    private static void refuse(Line line, String reason) throws IOException {
        line.send(new Frame().add(REFUSED).add(reason).toBytes());
    }

    private static String describe(Throwable thrown) {
        return thrown instanceof IOException && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    }
}
