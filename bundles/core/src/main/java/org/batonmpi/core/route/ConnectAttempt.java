package org.batonmpi.core.route;

import java.time.Duration;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;

/**
 * One side of an attempt to make a new path. A {@link Connector} starts or admits it, and a thread of the {@link
 * Switchboard} carries it out. The methods that report to the engine take its lock.
 */
public final class ConnectAttempt {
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

    private final Connector connector;
    private final Progress progress;
    private final Request request;
    private final boolean dialled;
    private final Ranking ranking;
    private final long placeToBeat;
    private final Duration patience;
    private boolean over;

    ConnectAttempt(
            Connector connector,
            Progress progress,
            Request request,
            boolean dialled,
            Ranking ranking,
            long placeToBeat,
            Duration patience) {
        this.connector = connector;
        this.progress = progress;
        this.request = request;
        this.dialled = dialled;
        this.ranking = ranking;
        this.placeToBeat = placeToBeat;
        this.patience = patience;
    }

    /** Returns the other side. */
    public PeerState peer() {
        return connector.peer();
    }

    public Request request() {
        return request;
    }

    /** Returns this side's order of netmods. */
    public Ranking ranking() {
        return ranking;
    }

    /** Tells whether a netmod, whose real cost is now known, would serve. An upgrade must beat the current path. */
    public boolean wouldGainFrom(Transport transport, int cost) {
        return ranking.rank(transport, cost) < placeToBeat;
    }

    /** Returns how long a peer whose kernel answers may take before it counts as paused. */
    public Duration patience() {
        return patience;
    }

    /** Hands the engine a connection that has not been started. */
    public void connected(Transport transport, Endpoint endpoint, Connection connection, boolean sameHost) {
        progress.unconditionally(() -> connector.onConnected(this, transport, endpoint, connection, sameHost));
    }

    /** Reports that there will be no connection. */
    public void failed(Failure failure, String reason) {
        progress.unconditionally(() -> connector.onFailed(this, failure, reason));
    }

    /** Reports that the peer's host answers and its process does not. The attempt goes on, and no time limit runs. */
    public void paused() {
        progress.unconditionally(connector::onPeerPaused);
    }

    boolean isDialled() {
        return dialled;
    }

    boolean is(Intent intent) {
        return request.intent() == intent;
    }

    /** Notes that it has been committed or has failed, and tells whether that is news. */
    boolean end() {
        boolean news = !over;
        over = true;
        return news;
    }
}
