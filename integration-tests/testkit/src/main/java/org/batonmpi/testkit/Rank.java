package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/** One endpoint under test. It calls the endpoint by the core's rules. */
public final class Rank {
    private static final long MAINTAIN_NS = 20_000_000;

    final List<End> ends = new CopyOnWriteArrayList<>();
    final Queue<String> violations = new ConcurrentLinkedQueue<>();
    boolean polling;

    private final NetMod netMod;
    private final TestHost host;
    private final Endpoint endpoint;
    private long maintainedNs = System.nanoTime();

    Rank(NetMod netMod, TestHost host, boolean atStart) throws IOException {
        this.netMod = netMod;
        this.host = host;
        host.allowPublishing(atStart);
        endpoint = netMod.open(host);
        host.allowPublishing(false);
    }

    /** Returns the netmod. */
    public NetMod netMod() {
        return netMod;
    }

    /** Returns the endpoint's host. */
    public TestHost host() {
        return host;
    }

    /** Returns the endpoint. */
    public Endpoint endpoint() {
        return endpoint;
    }

    /** Returns this rank as a peer on the same host sees it. */
    public Remote asRemote(boolean peerDials) {
        return new Remote(host.self(), true, peerDials, endpoint.card());
    }

    /** Runs something with the engine's lock held. */
    public <T> T locked(Supplier<T> action) {
        host.lock.lock();
        try {
            return action.get();
        } finally {
            host.lock.unlock();
        }
    }

    /** Polls, if a connection is open, and maintains when that is due. */
    public int poll() {
        host.lock.lock();
        try {
            long nowNs = System.nanoTime();
            if (nowNs - maintainedNs > MAINTAIN_NS && !ends.isEmpty()) {
                maintainedNs = nowNs;
                endpoint.maintain(nowNs);
            }
            polling = true;
            return ends.isEmpty() ? 0 : endpoint.poll();
        } finally {
            polling = false;
            host.lock.unlock();
        }
    }

    /** Returns the endpoint's counters. */
    public Map<String, Long> counters() {
        Map<String, Long> counters = new TreeMap<>();
        host.exclusively(() -> endpoint.counters(counters::put));
        return counters;
    }

    /** Polls and sleeps as the core does until the condition holds. It fails if it sleeps through what it waits for. */
    public void sleepUntil(BooleanSupplier condition) throws IOException {
        long patienceMs = Rig.PATIENCE.toMillis();
        long deadlineNs = System.nanoTime() + 2 * Rig.PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertTrue(System.nanoTime() - deadlineNs < 0, "the condition did not come true");
            if (poll() > 0) {
                continue;
            }
            long sleepNs = locked(endpoint::arm);
            if (sleepNs > 0 && poll() == 0 && !condition.getAsBoolean()) {
                long sleepMs = Math.clamp(sleepNs / 1_000_000, 1, patienceMs);
                assertTrue(
                        host.sleep(sleepMs) || sleepMs < patienceMs, "arm allowed a long sleep, and nothing woke it");
            }
        }
    }

    void closeConnections() {
        ends.forEach(End::close);
    }

    void close() throws IOException {
        host.runDeferred();
        endpoint.close();
        host.close();
    }
}
