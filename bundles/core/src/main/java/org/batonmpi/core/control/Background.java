package org.batonmpi.core.control;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.core.engine.Engine;
import org.batonmpi.core.engine.Log;
import org.batonmpi.link.control.SocketLine;
import org.jspecify.annotations.Nullable;

/**
 * The background thread. While the program makes progress itself, it only looks in now and then to run the timers. When
 * the program has been away for a moment, or its threads have parked, it polls in their place, and sleeps on the
 * netmods' channels. It is the only thread of the message path that blocks in the kernel.
 */
final class Background {
    private static final long WATCH_NS = 2_000_000;
    private static final long WATCH_PARKED_NS = 500_000;
    /** How long to go on polling after work, since a peer pays a system call to wake this thread. */
    private static final long LINGER_NS = 10_000;

    private static final long MILLISECOND_NS = 1_000_000;

    private final Selector selector = Selector.open();
    private final AtomicBoolean summoned = new AtomicBoolean();
    private volatile boolean selecting;
    private volatile boolean stopped;
    private volatile @Nullable Thread thread;

    Background() throws IOException {}

    void start(Engine engine) {
        thread = Thread.ofPlatform().name("baton-progress").daemon().start(() -> run(engine));
    }

    SelectionKey watch(SelectableChannel channel) throws IOException {
        return channel.register(selector, SelectionKey.OP_READ);
    }

    /** Makes the thread poll, unless the program does. */
    void wake() {
        if (!summoned.get() && summoned.compareAndSet(false, true)) {
            if (selecting) {
                selector.wakeup();
            } else {
                LockSupport.unpark(thread);
            }
        }
    }

    /** Wakes the thread only from its long sleep: awake, it polls within a moment anyway. */
    void nudge() {
        if (selecting) {
            wake();
        }
    }

    private void run(Engine engine) {
        while (!stopped) {
            try {
                int seen = engine.polls();
                if (!summoned.getAndSet(false)) {
                    LockSupport.parkNanos(engine.hasParkedThreads() ? WATCH_PARKED_NS : WATCH_NS);
                }
                boolean needed = summoned.getAndSet(false) && engine.hasParkedThreads();
                maintain(engine);
                if (needed || engine.polls() == seen) {
                    standIn(engine);
                }
            } catch (IOException | RuntimeException | Error e) {
                Log.error("the progress thread failed, and goes on", e);
            }
        }
    }

    private void maintain(Engine engine) throws IOException {
        if (System.nanoTime() - engine.dueNs() >= 0) {
            engine.maintain();
            selector.selectNow(key -> {}); // A closed channel keeps its descriptor until its key is swept away.
        }
    }

    /** Polls for the program until it is back. */
    private void standIn(Engine engine) throws IOException {
        long workedNs = System.nanoTime() - LINGER_NS;
        while (!stopped) {
            maintain(engine);
            if (engine.step()) {
                workedNs = System.nanoTime();
            }
            int seen = engine.polls();
            if (System.nanoTime() - workedNs < LINGER_NS) {
                Thread.onSpinWait();
            } else {
                selecting = true;
                summoned.set(false);
                long limitNs = engine.rest();
                seen = engine.polls();
                if (limitNs >= MILLISECOND_NS && !stopped) {
                    selector.select(key -> {}, limitNs / MILLISECOND_NS);
                } else if (limitNs > 0) {
                    LockSupport.parkNanos(limitNs);
                }
                selecting = false;
                if (summoned.getAndSet(false)) {
                    if (!engine.hasParkedThreads()) {
                        return;
                    }
                    continue; // The program may have polled, but has parked again.
                }
            }
            if (engine.polls() != seen) {
                return;
            }
        }
    }

    void stop() {
        stopped = true;
        selector.wakeup();
        Thread running = thread;
        if (running != null && running != Thread.currentThread()) {
            LockSupport.unpark(running);
            Workers.uninterruptibly(() -> running.join(Duration.ofSeconds(5)));
        }
        SocketLine.closeQuietly(selector);
    }
}
