package org.batonmpi.mpi.collective;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.TypeCodes;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * What an algorithm is written against. A step is either done at once or recorded for later, so an algorithm must not
 * look at the data. Sends and receives run side by side until {@link #await}; other steps may touch only what no
 * transfer under way does.
 */
abstract sealed class StepExecutor permits BlockingExecutor, Schedule {
    final RankBlocks sent = new RankBlocks();
    final RankBlocks received = new RankBlocks();
    final RankBlocks operands = new RankBlocks();
    /** What the next sends say of their call and their data, and what the next receives expect: see {@link CollectiveKind}. */
    int signature;

    private @Nullable List<Runnable> finishers;

    abstract void send(Channel channel, int to, Data data, long at, long bytes);

    abstract void receive(Channel channel, int from, Data data, long at, long bytes);

    /** Receives an operand and computes {@code out} from it and {@code own}. A round has at most one such step. */
    abstract void receiveCombining(
            Channel channel, int from, Reduction op, Data own, long ownAt, Data out, long outAt, long bytes);

    /** Ends a round: waits for the sends and the receives. */
    abstract void await();

    /** Copies as a message would, into a place that has room for {@code capacity} bytes. */
    abstract void copy(Data from, long at, long bytes, Data to, long toAt, long capacity);

    /** Fails the collective, because this rank sends itself one type and receives another. */
    abstract void refuseOwn(int sentCode, int expectedCode);

    abstract void combine(
            Reduction op, Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes);

    /** Returns scratch memory. It may be what the last call for this slot returned. */
    abstract Data scratch(Slot slot, long bytes);

    /** Runs what is left of the collective. Returns what the program's completing call has to do, if anything. */
    abstract @Nullable Runnable end();

    /** The uses of scratch memory that can overlap in time. */
    enum Slot {
        INCOMING,
        PARTIAL,
        WHOLE
    }

    final void copy(Data from, long at, Data to, long toAt, long bytes) {
        if (from != to || at != toAt) {
            copy(from, at, bytes, to, toAt, bytes);
        }
    }

    /** Says that the next sends and receives are of data with this {@linkplain TypeCodes code}. */
    final void carry(int code) {
        signature = CollectiveKind.withCode(signature, code);
    }

    /** Checks the types of the data that this rank sends itself. */
    final void checkOwn(int sentCode, long bytes, int expectedCode) {
        if (!TypeCodes.match(sentCode, expectedCode) && bytes > 0) {
            refuseOwn(sentCode, expectedCode);
        }
    }

    /** Notes a buffer of the program that the collective writes, and returns it. */
    final Data result(Data sink) {
        if (sink instanceof StagedData staged) {
            afterwards(() -> staged.finish(Long.MAX_VALUE));
        }
        return sink;
    }

    /** Leaves work to the program's own thread, for when the collective has succeeded. */
    final void afterwards(Runnable work) {
        if (finishers == null) {
            finishers = new ArrayList<>();
        }
        finishers.add(work);
    }

    /** Lets go of the program's buffers, and returns the work that was left for afterwards. */
    final @Nullable Runnable release() {
        sent.clear();
        received.clear();
        operands.clear();
        List<Runnable> work = finishers;
        if (work == null) {
            return null;
        }
        finishers = null;
        return () -> work.forEach(Runnable::run);
    }
}
