package org.batonmpi.core.route;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.batonmpi.core.stream.PacketLog;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Remote;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/**
 * The path from a process to itself: a queue of packets, so that self-sends need no protocol of their own. An eager packet
 * with none ahead of it is handled at once, which saves a copy. Its handler sends nothing on the stream.
 */
final class Loopback implements Endpoint, Connection {
    private static final int MAX_PAYLOAD = 32 << 10;
    private static final int MAX_QUEUED_BYTES = 128 << 10;

    private final PacketLog queue;
    private @Nullable Receiver receiver;

    Loopback(PacketLog queue) {
        this.queue = queue;
    }

    @Override
    @DontInline
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        MemorySegment memory = data.segment();
        // Memory that the program can free goes through the queue, where its loss fails the send and not the receive.
        if (memory != null
                && (data.isStable() || !memory.isNative())
                && receiver != null
                && queue.isEmpty()
                && Packet.type(header) == Packet.EAGER) {
            receiver.onPacket(header, envelope, memory, offset, length);
            return true;
        }
        if (queue.end() >= MAX_QUEUED_BYTES) {
            return false;
        }
        queue.add(header, envelope, data, offset, length);
        return true;
    }

    @Override
    @DontInline
    public int poll() {
        int count = 0;
        for (; !queue.isEmpty() && receiver != null; queue.removeFirst(), count++) {
            MemorySegment payloads = queue.data().memory();
            receiver.onPacket(queue.header(0), queue.envelope(0), payloads, queue.payload(0), queue.length(0));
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
        queue.release();
    }
}
