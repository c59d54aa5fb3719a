package org.batonmpi.core.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.jspecify.annotations.Nullable;

/** One side of an attempt to make a new path. The engine starts or admits it; {@link Surroundings} carry it out. */
public final class Attempt {
    /** Why a path is wanted. */
    public enum Intent {
        /** The pair has none. */
        CONTACT,
        /** A better netmod than the current one may have become usable. */
        UPGRADE,
        /** The user asked. */
        USE
    }

    /** How an attempt failed. */
    public enum Failure {
        /** It may work another time. */
        FAILED,
        /** None of the netmods reaches this peer. */
        UNREACHABLE,
        /** The peer's process does not listen any more. */
        GONE
    }

    /**
     * What the dialling side tells the other.
     *
     * @param intent why it dials
     * @param knownEpoch the pair's latest epoch that it knows of
     * @param preferred the netmod that its user asked for, or {@code auto}
     */
    public record Request(Intent intent, int knownEpoch, String preferred) {}

    private final Engine engine;
    private final List<Transport> transports;
    private final Set<String> setAside;
    private final String preferred;
    private final Duration patience;
    final Vc vc;
    final Request request;
    final boolean dialled;

    @Nullable
    Move move;
    /** Whether it has been committed or has failed. */
    boolean over;

    Attempt(Engine engine, Vc vc, Request request, boolean dialled, List<Transport> transports) {
        this.engine = engine;
        this.vc = vc;
        this.request = request;
        this.dialled = dialled;
        this.transports = List.copyOf(transports);
        setAside = request.intent() == Intent.USE ? Set.of() : engine.router.setAside(vc);
        preferred = dialled ? request.preferred() : engine.router.preferred(vc);
        patience = engine.router.patience(vc, request.intent());
    }

    /** Returns the other side. */
    public ProcessId peer() {
        return vc.id();
    }

    /** Returns what the dialling side asks. */
    public Request request() {
        return request;
    }

    /** Returns how long to wait for a peer whose kernel answers. */
    public Duration patience() {
        return patience;
    }

    /** Returns the netmods to offer, best first. */
    public List<Transport> candidates(boolean sameHost) {
        List<Transport> ordered = new ArrayList<>();
        for (Transport transport : transports) {
            long rank = rank(transport, estimate(transport, sameHost));
            int place = 0;
            while (place < ordered.size() && rank(ordered.get(place), estimate(ordered.get(place), sameHost)) <= rank) {
                place++;
            }
            if (estimate(transport, sameHost) != NetMod.UNREACHABLE) {
                ordered.add(place, transport);
            }
        }
        return ordered;
    }

    /** Tells whether a netmod, whose real cost is now known, is still no worse than the guess for another. */
    public boolean beats(Transport transport, int cost, Transport other, boolean sameHost) {
        return rank(transport, cost) <= rank(other, estimate(other, sameHost));
    }

    /** Returns the answering side's choice among the netmods offered, if it has any of them. */
    public @Nullable Transport choose(List<String> offered) {
        Transport chosen = null;
        for (String name : offered) {
            for (Transport transport : transports) {
                // A user's wish comes first, the caller's before this side's; after that, the caller's order holds.
                boolean wished =
                        name.equals(preferred) && !setAside.contains(name) && request.intent() == Intent.CONTACT;
                if (transport.name.equals(name)
                        && (chosen == null || (wished && !chosen.name.equals(request.preferred())))) {
                    chosen = transport;
                }
            }
        }
        return chosen;
    }

    private int estimate(Transport transport, boolean sameHost) {
        return transport.estimate.cost(sameHost);
    }

    private long rank(Transport transport, int cost) {
        return setAside.contains(transport.name) ? (1L << 32) + cost : transport.name.equals(preferred) ? -1 : cost;
    }

    /** Hands the engine a connection that has not been started. Takes the lock. */
    public void connected(Transport transport, Endpoint endpoint, Connection connection, boolean sameHost) {
        engine.exclusively(
                () -> engine.cutover.attach(new Path(engine, this, transport, connection, sameHost), endpoint));
    }

    /** Reports that there will be no connection. Takes the lock. */
    public void failed(Failure failure, String reason) {
        engine.exclusively(() -> engine.router.onFailed(this, failure, reason));
    }
}
