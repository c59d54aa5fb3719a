package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.process.Job;

/** Stands where the core does for one endpoint: its lock, its sleep and its key-value store. */
public final class TestHost implements EndpointHost {
    final ReentrantLock lock = new ReentrantLock();

    private final ProcessId self;
    private final Settings settings;
    private final Map<String, byte[]> store;
    private final Selector selector;
    private final Queue<Runnable> deferred = new ConcurrentLinkedQueue<>();
    private final Set<String> notices = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean woken = new AtomicBoolean();
    private volatile boolean asleep;
    private volatile boolean publishes;

    TestHost(ProcessId self, Settings settings, Map<String, byte[]> store) throws IOException {
        this.self = self;
        this.settings = settings;
        this.store = store;
        selector = Selector.open();
    }

    /** Returns the distinct notices so far. */
    public Set<String> notices() {
        return Set.copyOf(notices);
    }

    @Override
    public Job job() {
        int size = Math.max(2, self.rank() + 1);
        return new Job(self.job(), self.rank(), size, self.rank(), size, 0, Job.NO_LAUNCHER, null);
    }

    @Override
    public ProcessId self() {
        return self;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public SelectionKey watch(SelectableChannel channel) throws IOException {
        SelectionKey key = channel.register(selector, SelectionKey.OP_READ);
        wake();
        return key;
    }

    @Override
    public void wake() {
        woken.set(true);
        if (asleep) {
            selector.wakeup();
        }
    }

    @Override
    public void exclusively(Runnable task) {
        assertFalse(lock.isHeldByCurrentThread(), "exclusively is not for locked methods");
        lock.lock();
        try {
            task.run();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void defer(Runnable task) {
        deferred.add(task);
    }

    @Override
    public boolean publish(String key, byte[] value) {
        assertTrue(value.length <= 256, "a published value has at most 256 bytes");
        if (publishes) {
            store.put(self.rank() + "/" + key, value.clone());
        }
        return publishes;
    }

    @Override
    public byte[] lookup(int rank, String key) throws IOException {
        assertFalse(lock.isHeldByCurrentThread(), "lookup is not for locked methods");
        byte[] value = store.get(rank + "/" + key);
        if (value == null) {
            throw new IOException("rank " + rank + " has not published " + key);
        }
        return value.clone();
    }

    @Override
    public void notice(String text) {
        notices.add(text);
    }

    void allowPublishing(boolean allowed) {
        publishes = allowed;
    }

    /** Sleeps as the core does, and tells whether something other than the time limit ended it. */
    boolean sleep(long timeoutMs) throws IOException {
        asleep = true;
        try {
            if (woken.getAndSet(false)) {
                return true;
            }
            long startNs = System.nanoTime();
            int ready = selector.select(key -> {}, timeoutMs);
            return woken.getAndSet(false) || ready > 0 || System.nanoTime() - startNs < timeoutMs * 900_000;
        } finally {
            asleep = false;
        }
    }

    void runDeferred() throws IOException {
        for (Runnable task = deferred.poll(); task != null; task = deferred.poll()) {
            task.run();
        }
        selector.selectNow(key -> {});
    }

    void close() throws IOException {
        selector.close();
    }
}
