package org.batonmpi.simulation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.batonmpi.core.path.Transport;
import org.batonmpi.netmod.portals4.Portals4NetMod;
import org.batonmpi.provider.software.portals.SoftwarePortals;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.Remote;
import org.batonmpi.spi.process.Job;

/** One activation of a netmod in a rank. Three kinds are simulated; the fourth is the real portals4 over links. */
final class SimulatedNetMod implements EndpointHost {
    enum NetModKind {
        /** Loses nothing, retains what it sent and shares memory. */
        RING,
        /** Loses what is in flight when it breaks, and holds packets back. */
        STREAM,
        /** Like a stream, with LMT by put or get, and a card that matches lent receives between polls. */
        RDMA,
        PORTALS4;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    final SimulatedRank rank;
    final NetModKind kind;
    final Transport transport;
    final Endpoint endpoint;

    SimulatedNetMod(SimulatedRank rank, NetModKind kind) {
        this.rank = rank;
        this.kind = kind;
        transport = new Transport(kind.label(), kind.ordinal(), kind.ordinal(), rank.engine.progress());
        try {
            Map<String, String> limits = Map.of(
                    "PTL_LIM_MAX_UNEXPECTED_HEADERS", rank.simulation.lends && rank.simulation.oneIn(2) ? "64" : "2");
            endpoint = kind != NetModKind.PORTALS4
                    ? new SimulatedEndpoint(rank, kind)
                    : new Portals4NetMod(new SoftwarePortals(host -> new SimulatedEndpoint(rank, kind), limits), null)
                            .open(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs both sides' {@link Endpoint#connect}: the second from inside the first, if that waits for a frame. */
    static List<Connection> connect(SimulatedNetMod near, SimulatedNetMod far) {
        SimulatedLink link = new SimulatedLink(near.rank.simulation, near.kind);
        SimulatedLine first = new SimulatedLine(link.end(0));
        SimulatedLine second = new SimulatedLine(link.end(1));
        first.joinWith(second, () -> far.connect(near, second, false));
        return List.of(near.connect(far, first, true), first.otherConnection());
    }

    private Connection connect(SimulatedNetMod peer, SimulatedLine simulatedLine, boolean dialled) {
        try {
            return endpoint.connect(new Remote(peer.rank.id, true, dialled, peer.endpoint.card()), simulatedLine);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Job job() {
        throw new UnsupportedOperationException("no simulated netmod asks for it");
    }

    @Override
    public ProcessId self() {
        return rank.id;
    }

    @Override
    public Settings settings() {
        return rank.simulation.settings;
    }

    @Override
    public SelectionKey watch(SelectableChannel channel) {
        throw new UnsupportedOperationException("the simulation has no channels");
    }

    @Override
    public void wake() {}

    @Override
    public void exclusively(Runnable task) {
        task.run();
    }

    @Override
    public void defer(Runnable task) {
        task.run();
    }

    @Override
    public boolean publish(String key, byte[] value) {
        return false;
    }

    @Override
    public byte[] lookup(int peer, String key) throws IOException {
        throw new IOException("nothing was published");
    }

    @Override
    public void notice(String text) {
        throw new AssertionError(text);
    }
}
