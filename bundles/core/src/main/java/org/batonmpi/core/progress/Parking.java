package org.batonmpi.core.progress;

import java.util.concurrent.locks.LockSupport;
import org.batonmpi.core.util.FlightEvents;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** The last stage of waiting: the thread sleeps, and wakes now and then to see whether its wait can still end. */
final class Parking {
    private static final long SHARED_NAP_NS = 1_000_000;
    private static final long FIRST_LOOK_NS = 1_000_000_000;
    private static final long LAST_LOOK_NS = 16_000_000_000L;

    /** How long a waiting thread gives the others to free a full heap. If it holds the memory itself, nobody will. */
    private static final long FULL_HEAP_LIMIT_NS = 10_000_000_000L;

    private final Gate gate;
    private final Scheduler scheduler;
    private final ParkedThreads threads;
    private final StallHandler stalls;

    Parking(Gate gate, Scheduler scheduler, ParkedThreads threads, StallHandler stalls) {
        this.gate = gate;
        this.scheduler = scheduler;
        this.threads = threads;
        this.stalls = stalls;
    }

    boolean isAnyParked() {
        return threads.isAnyParked();
    }

    /** Takes the lock in the middle of a wait, which cannot simply throw while its operation is under way. */
    @DontInline
    void reenter() {
        gate.awaitReserve(FULL_HEAP_LIMIT_NS);
        gate.reenter();
    }

    /** Parks until one operation, or any of several, ends. If no other thread polls, the background thread is told to. */
    @DontInline
    void park(@Nullable Operation one, @Nullable Operation @Nullable [] several, Yielding pollers) {
        long startNs = scheduler.nowNs();
        ParkedThreads.Parked parked;
        reenter();
        try {
            parked = threads.add(one, several);
        } finally {
            gate.exit();
        }
        if (!pollers.isAnyYielding()) {
            scheduler.summon();
        }
        boolean interrupted = false;
        try {
            while (Waiting.isPending(one, several)) {
                interrupted |= Thread.interrupted();
                nap(parked, scheduler.nowNs() - startNs);
            }
        } finally {
            unregister(parked);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        if (gate.hasReserve()) {
            FlightEvents.slowOperation(scheduler.nowNs() - startNs);
        }
    }

    private void nap(ParkedThreads.Parked parked, long waitedNs) {
        if (!gate.hasReserve() || gate.hasFailed()) {
            reenter(); // It waits for the heap, or throws.
            gate.exit();
        }
        // An operation wakes one thread; another that waits for it too has to look.
        long usualNs = parked.sharesOperation() ? SHARED_NAP_NS : Math.clamp(waitedNs, FIRST_LOOK_NS, LAST_LOOK_NS);
        long napNs = Math.min(usualNs, stalls.onStalled(parked.operations(), waitedNs));
        // Taking the lock may have used up the permit of an operation that has ended since.
        if (Waiting.isPending(null, parked.operations())) {
            LockSupport.parkNanos(this, napNs);
        }
    }

    private void unregister(ParkedThreads.Parked parked) {
        gate.enterUnchecked();
        try {
            threads.remove(parked);
        } finally {
            gate.exit();
        }
    }
}
