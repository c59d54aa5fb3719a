package org.batonmpi.testkit;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** One end of a connection under test. It records what arrives, and any breach of the rules for callbacks. */
public final class End {
    private final Rank rank;
    private final Connection connection;
    private final List<Packet> packets = Collections.synchronizedList(new ArrayList<>());
    private final List<Long> payloads = new CopyOnWriteArrayList<>();
    private final Map<Integer, Integer> landings = new ConcurrentHashMap<>();
    private volatile @Nullable String broken;
    private volatile boolean wantsMore = true;
    private volatile IntConsumer beforePacket = place -> {};
    private boolean closed;

    End(Rank rank, Connection connection) {
        this.rank = rank;
        this.connection = connection;
        rank.ends.add(this);
    }

    /** Returns the rank that this end belongs to. */
    public Rank rank() {
        return rank;
    }

    /** Returns the connection. Call it through {@link Rank#locked}. */
    public Connection connection() {
        return connection;
    }

    /** Returns the packets that have arrived. */
    public List<Packet> packets() {
        return packets;
    }

    /** Returns the transfers whose payloads have arrived. */
    public List<Long> payloads() {
        return payloads;
    }

    /** Returns the loans in which packets have landed, by place in {@link #packets}, where those hold zeros. */
    public Map<Integer, Integer> landings() {
        return landings;
    }

    /** Sets a task that runs before each packet is recorded, with its place, if it has not landed. */
    public void beforePacket(IntConsumer task) {
        beforePacket = task;
    }

    /** Tells whether the connection has said that it is broken. */
    public boolean isBroken() {
        return broken != null;
    }

    /** Returns why the connection said that it is broken, or null if it has not. */
    public @Nullable String brokenBecause() {
        return broken;
    }

    /** Returns the connection's largest payload. */
    public int maxPayload() {
        return rank.locked(connection::maxPayload);
    }

    /** Asks the connection whether it is flushed. */
    public boolean isFlushed() {
        return rank.locked(connection::isFlushed);
    }

    /** Sets what the receiver answers to each packet. */
    public void wantMore(boolean wanted) {
        wantsMore = wanted;
    }

    /** Sends a packet from the middle of a buffer, and then spoils the buffer. */
    public boolean trySend(Packet packet, boolean more) {
        int length = packet.payload().length;
        byte[] buffer = new byte[length + 5];
        System.arraycopy(packet.payload(), 0, buffer, 3, length);
        Data data = Data.of(MemorySegment.ofArray(buffer));
        boolean sent = rank.locked(() -> connection.trySend(packet.header(), packet.envelope(), data, 3, length, more));
        Arrays.fill(buffer, (byte) 0x5a);
        return sent;
    }

    /** Begins delivery. */
    public void start() {
        rank.host().exclusively(() -> connection.start(new Recorder()));
    }

    /** Closes the connection, unless it is closed. */
    public void close() {
        rank.host().exclusively(() -> {
            if (!closed) {
                closed = true;
                connection.close();
                rank.ends.remove(this);
            }
        });
    }

    private final class Recorder implements Receiver {
        @Override
        public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
            check("onPacket");
            beforePacket.accept(packets.size());
            packets.add(Packet.copyOf(header, envelope, payload, offset, length));
            return wantsMore;
        }

        @Override
        public void onMatched(int loan, long header, long envelope, int length) {
            check("onMatched");
            landings.put(packets.size(), loan);
            packets.add(new Packet(header, envelope, new byte[length]));
        }

        @Override
        public void onPayload(long transfer) {
            check("onPayload");
            payloads.add(transfer);
        }

        @Override
        public void onBroken(String reason) {
            check("onBroken");
            if (reason.isBlank()) {
                rank.violations.add("onBroken gave no reason");
            }
            broken = reason;
        }

        private void check(String callback) {
            if (!rank.polling || !rank.host().lock.isHeldByCurrentThread()) {
                rank.violations.add(callback + " was called outside poll");
            } else if (closed || broken != null) {
                rank.violations.add(callback + " was called after " + (closed ? "close" : "onBroken"));
            }
        }
    }
}
