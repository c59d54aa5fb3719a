package org.batonmpi.core.engine;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.core.match.KeyIndex;
import org.batonmpi.core.match.Node;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The threads that have stopped polling for their operations, and sleep until those end. */
final class Parking {
    private static final long SHARED_PARK_NS = 1_000_000;
    private static final long CONTACT_AFTER_NS = 1_000_000_000;

    /** A parked thread. Pooled. */
    static final class Parked {
        final Node<Parked> node = new Node<>(this);
        final @Nullable Operation[] single = new Operation[1];

        @Nullable
        Operation[] operations = single;

        @Nullable
        Thread thread;

        long sinceNs;
    }

    private final Engine engine;
    /** A queue, under one key. */
    final KeyIndex<Parked> parked = new KeyIndex<>();

    private final Pool<Parked> pool = new Pool<>(64);
    private volatile boolean anyParked;

    Parking(Engine engine) {
        this.engine = engine;
    }

    boolean hasParked() {
        return anyParked;
    }

    /** Parks until one operation, or any of several, ends. If no other thread polls, the background thread is told to. */
    void park(@Nullable Operation one, @Nullable Operation @Nullable [] several, AtomicInteger pollers) {
        Thread thread = Thread.currentThread();
        long startNs = engine.surroundings.nowNs();
        boolean shared = false;
        Parked waiter;
        engine.lock.lock();
        try {
            Parked spare = pool.take();
            waiter = spare != null ? spare : new Parked();
            waiter.thread = thread;
            waiter.sinceNs = startNs;
            waiter.single[0] = one;
            waiter.operations = several != null ? several : waiter.single;
            for (Operation operation : waiter.operations) {
                if (operation != null && Operations.waiter(operation) == null) {
                    Operations.setWaiter(operation, thread);
                } else if (operation != null) {
                    shared |= Operations.waiter(operation) != thread;
                }
            }
            parked.add(waiter.node, 0, 0);
            anyParked = true;
        } finally {
            engine.lock.unlock();
        }
        if (pollers.get() == 0) {
            engine.surroundings.summon();
        }
        boolean interrupted = false;
        while (Waiting.isPending(one, several)) {
            interrupted |= Thread.interrupted();
            // An operation wakes one thread; another that waits for it too has to look.
            LockSupport.parkNanos(this, shared ? SHARED_PARK_NS : Long.MAX_VALUE);
        }
        unregister(waiter);
        if (interrupted) {
            thread.interrupt();
        }
        Events.slowOperation(engine.surroundings.nowNs() - startNs);
    }

    private void unregister(Parked waiter) {
        engine.lock.lock();
        try {
            for (Operation operation : waiter.operations) {
                if (operation != null && Operations.waiter(operation) == waiter.thread) {
                    Operations.setWaiter(operation, null);
                }
            }
            parked.remove(waiter.node);
            anyParked = !parked.isEmpty();
            waiter.thread = null;
            waiter.single[0] = null;
            waiter.operations = waiter.single;
            pool.give(waiter);
        } finally {
            engine.lock.unlock();
        }
    }

    /** Contacts the peers that threads have long been waiting for: only a connection can show that one has died. */
    void contactAwaited(long nowNs) {
        for (Parked waiter : anyParked ? parked.toList() : List.<Parked>of()) {
            if (nowNs - waiter.sinceNs < CONTACT_AFTER_NS) {
                return;
            }
            for (Operation operation : waiter.operations) {
                if (operation != null
                        && Operations.owner(operation) instanceof Receive receive
                        && receive.operation == operation
                        && receive.from != null) {
                    engine.router.activate(receive.from);
                }
            }
        }
    }
}
