package org.batonmpi.core.control;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.core.device.Engine;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.link.control.SocketLine;
import org.jspecify.annotations.Nullable;

/**
 * The background thread. While the program makes progress itself, it only looks in now and then to run the timers. When
 * the program has been away for a moment, or its threads have parked, it polls in their place, and sleeps on the
 * netmods' channels. It is the only thread of the message path that blocks in the kernel.
 *
 * <p>While the heap is full it does nothing, so the rank looks paused to its peers and their messages wait.
 */
final class ProgressThread {
    private static final long WATCH_NS = 2_000_000;
    private static final long WATCH_PARKED_NS = 500_000;

    /** Each look takes a core from a rank for a moment. After so many needless ones in a row, it rests before each. */
    private static final int NEEDLESS_LOOKS = 32;

    private static final long REST_NS = 14_000_000;

    /** How long to go on polling after work, since a peer pays a system call to wake this thread. */
    private static final long LINGER_NS = 10_000;

    private static final long MILLISECOND_NS = 1_000_000;
    private static final long AFTER_ERROR_NS = 10_000_000;

    private final Selector selector = Selector.open();
    private final AtomicBoolean summoned = new AtomicBoolean();
    private volatile boolean selecting;
    private volatile boolean stopped;
    private volatile @Nullable Thread thread;
    private int needlessLooks;

    ProgressThread() throws IOException {}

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
        Gate gate = engine.progress().gate();
        while (!stopped) {
            try {
                watch(engine);
            } catch (IOException | RuntimeException | Error e) {
                selecting = false;
                // With the lock held, running out of memory has failed the engine already. Without, it has harmed
                // nothing.
                if (!(e instanceof OutOfMemoryError) && !stopped) {
                    gate.fail(e);
                }
                LockSupport.parkNanos(AFTER_ERROR_NS);
            }
        }
    }

    private void watch(Engine engine) throws IOException {
        Progress progress = engine.progress();
        if (needlessLooks >= NEEDLESS_LOOKS
                && !summoned.get()
                && !progress.parked().isAnyParked()) {
            LockSupport.parkNanos(REST_NS);
        }
        int seen = progress.poller().polls();
        if (!summoned.getAndSet(false)) {
            LockSupport.parkNanos(progress.parked().isAnyParked() ? WATCH_PARKED_NS : WATCH_NS);
        }
        boolean needed = summoned.getAndSet(false) && progress.parked().isAnyParked();
        if (!progress.gate().awaitReserve(Long.MAX_VALUE)) {
            return;
        }
        maintain(engine);
        if (needed || progress.poller().polls() == seen) {
            needlessLooks = 0;
            standIn(engine);
        } else if (needlessLooks < NEEDLESS_LOOKS) {
            needlessLooks++;
        }
    }

    private void maintain(Engine engine) throws IOException {
        if (System.nanoTime() - engine.progress().timers().dueNs() >= 0) {
            engine.maintain();
            selector.selectNow(key -> {}); // A closed channel keeps its descriptor until its key is swept away.
        }
    }

    /** Polls for the program until it is back. */
    private void standIn(Engine engine) throws IOException {
        Progress progress = engine.progress();
        Poller poller = progress.poller();
        long workedNs = System.nanoTime() - LINGER_NS;
        while (!stopped && progress.gate().hasReserve()) {
            maintain(engine);
            if (engine.step()) {
                workedNs = System.nanoTime();
            }
            int seen = poller.polls();
            if (progress.gate().hasFailed()) {
                return;
            } else if (System.nanoTime() - workedNs < LINGER_NS) {
                Thread.onSpinWait();
            } else {
                selecting = true;
                summoned.set(false);
                long limitNs = progress.rest();
                seen = poller.polls();
                sleep(limitNs);
                selecting = false;
                if (summoned.getAndSet(false)) {
                    if (!progress.parked().isAnyParked()) {
                        return;
                    }
                    continue; // The program may have polled, but has parked again.
                }
            }
            if (poller.polls() != seen) {
                return;
            }
        }
    }

    private void sleep(long limitNs) throws IOException {
        if (limitNs >= MILLISECOND_NS && !stopped) {
            selector.select(key -> {}, limitNs / MILLISECOND_NS);
        } else if (limitNs > 0) {
            LockSupport.parkNanos(limitNs);
        }
    }

    void stop() {
        stopped = true;
        selector.wakeup();
        Thread running = thread;
        if (running != null && running != Thread.currentThread()) {
            running.interrupt();
            Workers.uninterruptibly(() -> running.join(Duration.ofSeconds(5)));
        }
        SocketLine.closeQuietly(selector);
    }
}
