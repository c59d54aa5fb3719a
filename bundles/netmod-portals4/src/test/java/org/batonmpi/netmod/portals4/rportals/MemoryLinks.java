package org.batonmpi.netmod.portals4.rportals;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Remote;

/** Links in memory that hold few frames, and deliver them after random delays. A card names one end of a wire. */
final class MemoryLinks implements Endpoint {
    private record Frame(long header, long envelope, MemorySegment payload) {}

    private final SplittableRandom random;
    private final Map<String, Link> wires;
    private final List<Link> links = new ArrayList<>();

    MemoryLinks(SplittableRandom random, Map<String, Link> wires) {
        this.random = random;
        this.wires = wires;
    }

    @Override
    public Connection connect(Remote peer, Line line) {
        Link link = new Link();
        Link other = wires.putIfAbsent(peer.id().job(), link);
        if (other != null) {
            link.other = other;
            other.other = link;
        }
        return link;
    }

    @Override
    public int poll() {
        int work = 0;
        for (Link link : links) {
            for (int count = random.nextInt(12); count > 0 && !link.arriving.isEmpty(); count--, work++) {
                Frame frame = link.arriving.remove();
                int length = (int) frame.payload.byteSize();
                link.receiver.onPacket(frame.header, frame.envelope, frame.payload, 0, length);
            }
            if (link.arriving.isEmpty() && link.other.closed) {
                link.receiver.onBroken("the peer has gone");
            }
        }
        return work;
    }

    @Override
    public byte[] card() {
        return new byte[0];
    }

    @Override
    public int cost(Remote peer) {
        return 1;
    }

    @Override
    public long arm() {
        return 0;
    }

    @Override
    public void close() {
        links.clear();
    }

    final class Link implements Connection {
        private final Queue<Frame> arriving = new ArrayDeque<>();
        private final int capacity = 1 + random.nextInt(40);
        private Link other;
        private Receiver receiver;
        private boolean closed;

        @Override
        public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
            if (other.arriving.size() >= capacity) {
                return false;
            }
            MemorySegment payload = MemorySegment.ofArray(new byte[length]);
            int split = random.nextInt(length + 1);
            data.copyTo(offset, payload, 0, split);
            data.copyTo(offset + split, payload, split, length - split);
            return other.arriving.add(new Frame(header, envelope, payload));
        }

        @Override
        public String provider() {
            return "memory";
        }

        @Override
        public int maxPayload() {
            return 1024;
        }

        @Override
        public void start(Receiver receiver) {
            this.receiver = receiver;
            links.add(this);
        }

        @Override
        public boolean isFlushed() {
            return true;
        }

        @Override
        public void close() {
            closed = true;
            links.remove(this);
        }
    }
}
