package org.batonmpi.core.progress;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Ends operations, wakes the threads that wait for them, and runs their continuations outside the lock. */
public final class Completions {
    private final Gate gate;
    private final ArrayDeque<Operation> continuations = new ArrayDeque<>();
    private volatile boolean due;
    private int count;

    public Completions(Gate gate) {
        this.gate = gate;
    }

    /** Ends a record's operation, which keeps a handle for later calls if there is one. The record is free again. */
    @DontInline
    public void end(Pending record, @Nullable DeviceException failure, @Nullable Object handle, long serial) {
        Thread waiter = record.waiter;
        publish(record.detach(handle, serial), failure);
        if (waiter != null) {
            record.waiter = null;
            LockSupport.unpark(waiter);
        }
    }

    /** Ends an operation that was begun with no record. */
    public void end(Operation operation, @Nullable DeviceException failure) {
        if (Operations.handle(operation) instanceof Pending record) {
            end(record, failure, null, 0);
        } else {
            Operations.setHandle(operation, null, 0);
            publish(operation, failure);
        }
    }

    /** Makes an operation done. It belongs to its caller from here on. */
    public void publish(Operation operation, @Nullable DeviceException failure) {
        if (failure != null) {
            Operations.setFailure(operation, failure);
        }
        if (Operations.isContinued(operation)) {
            continuations.add(operation);
            due = true;
        }
        count++;
        Operations.end(operation);
    }

    /** Runs a task as a continuation. */
    public void later(Runnable task) {
        publish(
                new Operation(true) {
                    @Override
                    protected void onDone() {
                        task.run();
                    }
                },
                null);
    }

    /** Returns a number that changes whenever an operation ends. */
    public int count() {
        return count;
    }

    boolean areDue() {
        return due;
    }

    /** Runs the continuations that are due, and tells whether there were any. The lock must not be held. */
    public boolean run() {
        return due && runDue();
    }

    @DontInline
    private boolean runDue() {
        // With the heap full they can wait.
        while (due && gate.hasReserve()) {
            try {
                Operation next = take();
                if (next != null) {
                    gate.setContinuing(Thread.currentThread());
                    Operations.runContinuation(next);
                }
            } catch (RuntimeException | Error e) {
                // Whatever the continuation was to start or end, somebody waits for it.
                gate.fail(e);
            }
        }
        gate.setContinuing(null);
        return true;
    }

    private @Nullable Operation take() {
        gate.enterUnchecked();
        try {
            Operation next = continuations.poll();
            due = !continuations.isEmpty();
            return next;
        } finally {
            gate.exit();
        }
    }
}
