package org.batonmpi.core.progress;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.core.util.Node;
import org.batonmpi.core.util.NodeQueue;
import org.batonmpi.core.util.Pool;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The threads that have stopped polling for their operations, and sleep until those end. */
public final class ParkedThreads {
    /** One such thread. Pooled. */
    public static final class Parked {
        private final Node<Parked> node = new Node<>(this);
        private final @Nullable Operation[] single = new Operation[1];
        private @Nullable Operation[] operations = single;
        private @Nullable Thread thread;
        private boolean shares;

        private Parked() {}

        public Thread thread() {
            return Objects.requireNonNull(thread);
        }

        /** Returns the operations of which it awaits any one. Those that are null or idle do not count. */
        public @Nullable Operation[] operations() {
            return operations;
        }

        /** Tells whether one of them will wake another thread instead. */
        boolean sharesOperation() {
            return shares;
        }
    }

    private final NodeQueue<Parked> queue = new NodeQueue<>();
    private final Pool<Parked> pool = new Pool<>(64);
    private volatile boolean any;

    /** Tells whether a thread is parked, and so depends on the background thread. Needs no lock. */
    public boolean isAnyParked() {
        return any;
    }

    public List<Parked> toList() {
        return queue.toList();
    }

    /** Makes every thread look again at what it waits for. It allocates nothing. */
    public void wakeAll() {
        for (Parked parked = queue.first(); parked != null; parked = queue.after(parked.node)) {
            LockSupport.unpark(parked.thread);
        }
    }

    /** Lists the calling thread as waiting for one operation, or for any of several. */
    Parked add(@Nullable Operation one, @Nullable Operation @Nullable [] several) {
        Parked spare = pool.take();
        Parked parked = spare != null ? spare : new Parked();
        parked.thread = Thread.currentThread();
        parked.single[0] = one;
        parked.operations = several != null ? several : parked.single;
        parked.shares = false;
        for (Operation operation : parked.operations) {
            if (operation != null && Operations.isPending(operation)) {
                Pending record = recordOf(operation);
                record.waiter = record.waiter != null ? record.waiter : parked.thread;
                parked.shares |= record.waiter != parked.thread;
            }
        }
        queue.add(parked.node);
        any = true;
        return parked;
    }

    private static Pending recordOf(Operation operation) {
        if (Operations.handle(operation) instanceof Pending record) {
            return record;
        }
        Pending record = new Pending();
        record.attach(operation);
        return record;
    }

    void remove(Parked parked) {
        for (Operation operation : parked.operations) {
            if (operation != null
                    && Operations.handle(operation) instanceof Pending record
                    && record.waiter == parked.thread) {
                record.waiter = null;
            }
        }
        queue.remove(parked.node);
        any = !queue.isEmpty();
        parked.thread = null;
        parked.single[0] = null;
        parked.operations = parked.single;
        pool.give(parked);
    }
}
