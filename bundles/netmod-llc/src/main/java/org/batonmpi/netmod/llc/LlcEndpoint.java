package org.batonmpi.netmod.llc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ObjLongConsumer;
import org.batonmpi.fabric.netmod.FabricEndpoint;
import org.batonmpi.fabric.netmod.ProviderSelector;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/**
 * A process's endpoint, which its peers know by its LLC rank: a number drawn when it opens. The rank is put in the
 * key-value store if the job starts on this netmod, and travels in the card if it is too late for that.
 */
final class LlcEndpoint extends FabricEndpoint {
    static final String RANK_KEY = "llc_rank";

    private static final byte WIRE_VERSION = 1;
    private static final byte[] NO_RANK = new byte[0];

    final Events events = new Events();
    long parked;
    long solicited;

    private final byte[] rank;
    private final boolean published;

    /** The connections whose back-pressure queues hold something. */
    private final ArrayDeque<LlcConnection> pressed = new ArrayDeque<>();

    LlcEndpoint(EndpointHost host, ProviderSelector providers) throws IOException {
        super(host, providers, WIRE_VERSION);
        rank = ByteBuffer.allocate(Integer.BYTES)
                .putInt(ThreadLocalRandom.current().nextInt())
                .array();
        try {
            published = host.publish(RANK_KEY, rank);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public byte[] card() {
        return card(published ? NO_RANK : rank);
    }

    @Override
    public Connection connect(Remote peer, Line line) throws IOException {
        if (cost(peer) == NetMod.UNREACHABLE) {
            throw unreachable(peer, List.of());
        }
        byte[] expected = ownBytes(peer);
        // Another job's store cannot be read, so its process is taken at its word.
        if (expected.length == 0 && peer.id().job().equals(host.self().job())) {
            expected = host.lookup(peer.id().rank(), RANK_KEY);
        }
        line.send(rank);
        byte[] actual = line.receive();
        if (expected.length > 0 && !Arrays.equals(expected, actual)) {
            throw new IOException("rank " + peer.id().rank() + " has LLC rank "
                    + HexFormat.of().formatHex(actual) + ", not "
                    + HexFormat.of().formatHex(expected));
        }
        return new LlcConnection(this, connectChannel(peer, line), actual);
    }

    @Override
    public int poll() {
        int work = pollFabrics() + events.dispatch();
        return pressed.isEmpty() ? work : work + relieve();
    }

    @Override
    public long arm() {
        return relieve() > 0 ? 0 : armFabrics();
    }

    private int relieve() {
        int work = 0;
        for (int left = pressed.size(); left > 0; left--) {
            work += pressed.removeFirst().relieve();
        }
        return work;
    }

    void press(LlcConnection connection) {
        pressed.addLast(connection);
    }

    void forget(LlcConnection connection) {
        pressed.remove(connection);
    }

    @Override
    public void counters(ObjLongConsumer<String> sink) {
        super.counters(sink);
        sink.accept("parked", parked);
        sink.accept("solicited", solicited);
    }
}
