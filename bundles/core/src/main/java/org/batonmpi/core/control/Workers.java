package org.batonmpi.core.control;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads that connect and clean up. They come when needed, and go when idle. */
public final class Workers implements Executor {
    private static final long IDLE_SECONDS = 2;
    private static final long STOP_SECONDS = 5;

    /** A wait that an interrupt can cut short. */
    public interface Wait {
        /** Waits, and tells whether what was awaited has happened. */
        boolean run() throws InterruptedException;
    }

    private final ThreadPoolExecutor pool;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    Workers(String name, int limit) {
        BlockingQueue<Runnable> queue =
                limit == Integer.MAX_VALUE ? new SynchronousQueue<>() : new LinkedBlockingQueue<>();
        pool = new ThreadPoolExecutor(
                limit == Integer.MAX_VALUE ? 0 : limit, limit, IDLE_SECONDS, TimeUnit.SECONDS, queue, task -> {
                    Thread thread = Thread.ofPlatform().name(name).daemon().unstarted(task);
                    threads.removeIf(old -> old.getState() == Thread.State.TERMINATED);
                    threads.add(thread);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
    }

    /** Runs a task; after {@link #stop}, on the caller's thread. */
    @Override
    public void execute(Runnable task) {
        if (!tryExecute(task)) {
            task.run();
        }
    }

    /** Runs a task on another thread, unless these have been stopped. */
    boolean tryExecute(Runnable task) {
        try {
            pool.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    /** Waits for the tasks given so far, where there is one thread. */
    void drain() {
        CountDownLatch done = new CountDownLatch(1);
        execute(done::countDown);
        uninterruptibly(() -> done.await(STOP_SECONDS, TimeUnit.SECONDS));
    }

    /** Interrupts the threads, which closes the sockets that they block on, and waits for them. */
    void stop() {
        pool.shutdownNow().forEach(Runnable::run);
        for (Thread thread : threads) {
            if (thread != Thread.currentThread()) {
                uninterruptibly(() -> thread.join(Duration.ofSeconds(STOP_SECONDS)));
            }
        }
    }

    /** Waits through interrupts, and keeps the flag. */
    public static boolean uninterruptibly(Wait wait) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return wait.run();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
