package org.batonmpi.core.engine;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Ends operations, wakes the threads that wait for them, and runs their continuations outside the lock. */
final class Completions {
    private final Engine engine;
    private final ArrayDeque<Operation> continuations = new ArrayDeque<>();
    private volatile boolean due;
    /** Changes whenever an operation ends. */
    int count;

    Completions(Engine engine) {
        this.engine = engine;
    }

    /** Ends an operation, which belongs to its caller from here on. */
    void end(Operation operation) {
        Thread waiter = Operations.waiter(operation);
        if (Operations.isContinued(operation)) {
            continuations.add(operation);
            due = true;
        }
        count++;
        Operations.end(operation);
        if (waiter != null) {
            LockSupport.unpark(waiter);
        }
    }

    void end(Operation operation, @Nullable DeviceException failure) {
        Operations.setFailure(operation, failure);
        end(operation);
    }

    void cancel(Operation operation) {
        Operations.setCancelled(operation, true);
        end(operation);
    }

    /** Runs a task as a continuation. */
    void later(Runnable task) {
        end(new Operation(true) {
            @Override
            protected void onDone() {
                task.run();
            }
        });
    }

    boolean areDue() {
        return due;
    }

    /** Runs the continuations that are due, and tells whether there were any. The lock must not be held. */
    boolean run() {
        if (!due) {
            return false;
        }
        for (Operation next = take(); next != null; next = due ? take() : null) {
            try {
                Operations.runContinuation(next);
            } catch (RuntimeException e) {
                Log.error("a continuation failed", e);
            }
        }
        return true;
    }

    private @Nullable Operation take() {
        engine.lock.lock();
        Operation next = continuations.poll();
        due = !continuations.isEmpty();
        engine.lock.unlock();
        return next;
    }
}
