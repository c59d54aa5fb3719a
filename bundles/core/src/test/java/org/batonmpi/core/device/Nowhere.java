package org.batonmpi.core.device;

import java.util.ArrayDeque;
import java.util.Queue;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.Store;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Remote;

/** Surroundings and a netmod that swallow what they are given, so that a test can play the peer. */
public final class Nowhere implements Surroundings, Allocator, NetMod, Endpoint, Connection {
    public static final ProcessId PEER = new ProcessId("fuzzed", 0);
    public static final ProcessId SELF = new ProcessId("fuzzed", 1);

    /** What the engine wants dialled. */
    public final Queue<ConnectAttempt> dialled = new ArrayDeque<>();

    /** The engine's side of the last connection. */
    public Receiver receiver;

    public long nowNs;
    public long limitBytes = 1 << 30;

    @Override
    public long nowNs() {
        return nowNs;
    }

    @Override
    public void summon() {}

    @Override
    public Allocator allocator() {
        return this;
    }

    @Override
    public boolean hasReserve() {
        return true;
    }

    @Override
    public void renewReserve() {}

    @Override
    public long[] newWords(int count) {
        return new long[count];
    }

    @Override
    public Store newDirectStore(int bytes) {
        return new Store(bytes);
    }

    @Override
    public long heapLimitBytes() {
        return limitBytes;
    }

    @Override
    public long directLimitBytes() {
        return limitBytes;
    }

    @Override
    public void defer(Runnable task) {
        task.run();
    }

    @Override
    public void dial(ConnectAttempt attempt) {
        dialled.add(attempt);
    }

    @Override
    public String name() {
        return "nowhere";
    }

    @Override
    public int estimateCost(boolean sameHost, Settings settings) {
        return 1;
    }

    @Override
    public NetModInfo describe(Settings settings) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Endpoint open(EndpointHost host) {
        return this;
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
    public Connection connect(Remote peer, Line line) {
        return this;
    }

    @Override
    public int poll() {
        return 0;
    }

    @Override
    public long arm() {
        return Long.MAX_VALUE;
    }

    @Override
    public String provider() {
        return "none";
    }

    @Override
    public int maxPayload() {
        return 8192;
    }

    @Override
    public void start(Receiver core) {
        receiver = core;
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        return true;
    }

    @Override
    public boolean isFlushed() {
        return true;
    }

    @Override
    public void close() {}
}
