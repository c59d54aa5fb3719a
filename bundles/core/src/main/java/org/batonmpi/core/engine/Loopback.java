package org.batonmpi.core.engine;

import java.io.IOException;
import java.util.List;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Remote;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/** The path from a process to itself: a queue of packets, so that self-sends need no protocol of their own. */
final class Loopback implements Endpoint, Connection {
    private static final int MAX_PAYLOAD = 32 << 10;
    private static final int MAX_QUEUED_BYTES = 128 << 10;

    private final PacketLog queue = new PacketLog();
    private @Nullable Receiver receiver;

    /** Gives a process's own VC its path. The process leads the pair, and answers its own READY and MARKER. */
    static void attach(Engine engine, Vc vc) {
        Loopback loopback = new Loopback();
        Attempt.Request request = new Attempt.Request(Attempt.Intent.CONTACT, 0, Router.AUTO);
        Path path = new Path(
                engine,
                new Attempt(engine, vc, request, true, List.of()),
                new Transport("self", sameHost -> 0),
                loopback,
                true);
        engine.cutover.attach(path, loopback);
        engine.cutover.onCommit(path, vc.route.epoch + 1);
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        if (queue.end() >= MAX_QUEUED_BYTES) {
            return false;
        }
        queue.add(header, envelope, data, offset, length);
        return true;
    }

    @Override
    public int poll() {
        int count = 0;
        for (; !queue.isEmpty() && receiver != null; queue.removeFirst(), count++) {
            receiver.onPacket(queue.header(0), queue.envelope(0), queue.segment(), queue.payload(0), queue.length(0));
        }
        return count;
    }

    @Override
    public long arm() {
        return queue.isEmpty() ? Long.MAX_VALUE : 0;
    }

    @Override
    public Retention retention() {
        return sink -> Packet.require(queue.isEmpty(), "the loopback path closed with packets in it");
    }

    @Override
    public void start(Receiver core) {
        receiver = core;
    }

    @Override
    public boolean isFlushed() {
        return queue.isEmpty();
    }

    @Override
    public int maxPayload() {
        return MAX_PAYLOAD;
    }

    @Override
    public byte[] card() {
        return new byte[0];
    }

    @Override
    public int cost(Remote peer) {
        return NetMod.UNREACHABLE;
    }

    @Override
    public Connection connect(Remote peer, Line line) throws IOException {
        throw new IOException("the loopback path reaches no other process");
    }

    @Override
    public String provider() {
        return "this process";
    }

    @Override
    public void close() {
        receiver = null;
    }
}
