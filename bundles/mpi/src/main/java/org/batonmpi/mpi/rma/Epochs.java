package org.batonmpi.mpi.rma;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.collective.CollectiveState;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The synchronisation calls of a window, and which targets they allow access to. */
public final class Epochs {

    private final CollectiveState state;
    private final Channel channel;
    private final Members members;
    private final TargetTable targetTable;
    private final AtomicInteger locks = new AtomicInteger();
    private volatile boolean fenced;
    private volatile boolean lockedAll;
    private int @Nullable [] accessed;
    private Operation @Nullable [] completions;

    private enum TargetStep {
        START_FLUSH,
        FLUSH_LOCAL,
        RELEASE
    }

    Epochs(CollectiveState state, Communicator communicator, TargetTable targetTable) {
        this.state = state;
        this.channel = communicator.pointToPoint();
        this.members = communicator.local().members();
        this.targetTable = targetTable;
    }

    /** Returns a target that may be accessed now. */
    Target open(int rank) {
        Target target = targetTable.target(rank);
        if (!lockedAll && !fenced && !target.locked && !target.started) {
            throw misuse("rank " + rank + " is accessed outside any epoch; call fence, start, lock or lockAll first");
        }
        return target;
    }

    public void fence(boolean noSucceed) {
        checkIdle("fence");
        try {
            flushKnown(true);
        } finally {
            // The other ranks must get out even if an access of this one was refused.
            fenced = !noSucceed;
            Collectives.barrier(state, null);
        }
    }

    void checkIdle(String call) {
        if (lockedAll || locks.get() > 0 || accessed != null) {
            throw misuse(call + " is called before unlock, unlockAll or complete has ended the epoch");
        }
    }

    void checkNotExposed(String call) {
        if (completions != null) {
            throw misuse(call + " is called before waitFor has ended the epoch that post began");
        }
    }

    public void post(Members group) {
        checkNotExposed("post");
        int[] origins = ranksOf(group);
        Operation[] awaited = new Operation[origins.length];
        for (int i = 0; i < origins.length; i++) {
            awaited[i] = new Operation();
        }
        VarHandle.fullFence();
        for (int i = 0; i < origins.length; i++) {
            expect(awaited[i], origins[i], WindowProtocol.COMPLETE_TAG);
            signal(origins[i], WindowProtocol.POST_TAG);
        }
        completions = awaited;
    }

    /** Waits until every target has posted. */
    public void start(Members group) {
        checkIdle("start");
        int[] targets = ranksOf(group);
        // Whatever can run out of memory comes before the first post is taken.
        Operation posted = new Operation();
        for (int rank : targets) {
            targetTable.target(rank);
        }
        for (int rank : targets) {
            expect(posted, rank, WindowProtocol.POST_TAG);
            await(posted);
            targetTable.target(rank).started = true;
        }
        fenced = false;
        accessed = targets;
    }

    public void complete() {
        int[] targets = accessed;
        if (targets == null) {
            throw misuse("complete is called without start");
        }
        accessed = null;
        try {
            flushKnown(true);
        } finally {
            for (int rank : targets) {
                targetTable.target(rank).started = false;
                signal(rank, WindowProtocol.COMPLETE_TAG);
            }
        }
    }

    /** Ends the epoch that {@link #post} began, and returns true, unless it would have to wait and may not. */
    public boolean endExposure(boolean wait) {
        Operation[] awaited = completions;
        if (awaited == null) {
            throw misuse("waitFor or test is called without post");
        }
        channel.device().progress();
        for (Operation completion : awaited) {
            if (!wait && !Operations.isDone(completion)) {
                return false;
            }
        }
        completions = null;
        for (Operation completion : awaited) {
            await(completion);
        }
        return true;
    }

    public void lock(int rank, boolean exclusive, boolean unchecked) {
        if (rank == Constants.PROC_NULL) {
            return;
        }
        Target target = targetTable.target(rank);
        if (targetTable.refusesLocks(rank)) {
            throw misuse("rank " + rank + " made its window with the hint no_locks");
        }
        if (target.locked || lockedAll || accessed != null) {
            throw misuse("rank " + rank + " is locked already, or an epoch that start began is open");
        }
        serveOthers(rank);
        if (!unchecked) {
            acquire(target, exclusive);
        }
        fenced = false;
        target.locked = true;
        locks.incrementAndGet();
    }

    private void acquire(Target target, boolean exclusive) {
        int holder = target.acquire(exclusive);
        if (holder != Target.GRANTED) {
            throw awaitFinalizing(holder, target);
        }
    }

    /**
     * Returns the error for a lock whose holder is in {@code Finalize}. It first waits for a message from the holder,
     * because the device ends such a wait only once that rank has had a moment to show its own exception.
     */
    private RuntimeException awaitFinalizing(int holder, Target target) {
        Operation unanswered = new Operation();
        expect(unanswered, holder, WindowProtocol.UNSENT_TAG);
        channel.device().await(unanswered);
        return new MPIException(
                ErrorClass.OTHER,
                "rank " + holder + " has called Finalize without unlocking the window of rank " + target.rank);
    }

    /** Marks the locks that this rank still holds as its session closes, so that nobody waits for them in vain. */
    void abandonLocks() {
        for (int rank = 0; rank < channel.size(); rank++) {
            Target target = targetTable.known(rank);
            try {
                if (target != null) {
                    target.abandon();
                }
            } catch (DeviceException e) {
                // The target or this rank has failed, and that ends the waits as well.
            }
        }
    }

    public void unlock(int rank) {
        if (rank == Constants.PROC_NULL) {
            return;
        }
        Target target = targetTable.target(rank);
        if (!target.locked) {
            throw misuse("rank " + rank + " is not locked");
        }
        target.locked = false;
        locks.decrementAndGet();
        target.release();
    }

    public void lockAll(boolean unchecked) {
        checkIdle("lockAll");
        if (targetTable.refusesLocks(channel.rank())) {
            throw misuse("the window was made with the hint no_locks");
        }
        // Whatever can run out of memory comes before the first lock, which nobody would give back.
        for (int rank = 0; !unchecked && rank < channel.size(); rank++) {
            targetTable.target(rank);
        }
        // In rank order: readers queue behind writers, so any other order could close a cycle of waits.
        for (int rank = 0; !unchecked && rank < channel.size(); rank++) {
            try {
                acquire(targetTable.target(rank), false);
            } catch (MPIException e) {
                // No epoch begins, so the program cannot give back the locks that have been taken.
                onKnown(TargetStep.RELEASE);
                throw e;
            }
        }
        fenced = false;
        lockedAll = true;
    }

    public void unlockAll() {
        if (!lockedAll) {
            throw misuse("unlockAll is called without lockAll");
        }
        lockedAll = false;
        onKnown(TargetStep.RELEASE);
    }

    /** Completes the accesses to one target: at the origin, and with {@code remote} also there. */
    public void flush(int rank, boolean remote) {
        if (rank == Constants.PROC_NULL) {
            return;
        }
        Target target = targetTable.target(rank);
        if (!lockedAll && !target.locked) {
            throw misuse("a flush needs a lock, and rank " + rank + " is not locked");
        }
        if (remote) {
            target.startFlush();
        }
        target.flushLocal();
        serveOthers(rank);
    }

    /** Does {@link #flush} for every target. */
    public void flushAll(boolean remote) {
        if (!lockedAll && locks.get() == 0) {
            throw misuse("a flush needs a lock, and no rank is locked");
        }
        flushKnown(remote);
    }

    /** Orders this process's loads and stores against the accesses of others. */
    public void sync() {
        VarHandle.fullFence();
        channel.device().progress();
    }

    /** A program that polls its own window is waiting for others, whose requests need not wait for the background. */
    private void serveOthers(int rank) {
        if (rank == channel.rank()) {
            channel.device().progress();
        }
    }

    private void flushKnown(boolean remote) {
        try {
            if (remote) {
                onKnown(TargetStep.START_FLUSH);
            }
        } finally {
            onKnown(TargetStep.FLUSH_LOCAL);
        }
    }

    /** Takes a step at every target that has been made. A failure at one is thrown only when all have had their turn. */
    private void onKnown(TargetStep step) {
        Throwable first = null;
        for (int rank = 0; rank < channel.size(); rank++) {
            Target target = targetTable.known(rank);
            if (target == null) {
                continue;
            }
            try {
                if (step == TargetStep.START_FLUSH) {
                    target.startFlush();
                } else if (step == TargetStep.FLUSH_LOCAL) {
                    target.flushLocal();
                } else {
                    target.release();
                }
            } catch (RuntimeException | Error e) {
                first = first != null ? first : e;
            }
        }
        if (first instanceof Error error) {
            throw error;
        } else if (first instanceof RuntimeException failure) {
            throw failure;
        }
    }

    private int[] ranksOf(Members group) {
        int[] ranks = new int[group.size()];
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = members.rankOf(group.get(i));
            if (ranks[i] < 0) {
                throw new MPIException(ErrorClass.GROUP, "member " + i + " of the group does not share the window");
            }
        }
        return ranks;
    }

    private void signal(int rank, int tag) {
        channel.device()
                .send(
                        channel.peer(rank),
                        channel.sendContext(rank),
                        channel.rank(),
                        tag,
                        Device.NO_SIGNATURE,
                        Data.EMPTY,
                        0,
                        0);
    }

    private void expect(Operation signal, int rank, int tag) {
        channel.device()
                .startReceive(signal, channel.peer(rank), channel.receiveContext(), rank, tag, Data.EMPTY, 0, 0);
    }

    private void await(Operation signal) {
        channel.device().await(signal);
        DeviceException failure = Operations.failure(signal);
        if (failure != null) {
            throw failure;
        }
    }

    private static MPIException misuse(String message) {
        return new MPIException(ErrorClass.RMA_SYNC, message);
    }
}
