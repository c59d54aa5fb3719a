package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.message.FreedReceives;
import org.batonmpi.mpi.op.OperandArrays;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.DeviceException;
import org.jspecify.annotations.Nullable;

/** Does each step as it comes, on the calling thread. It serves one call after another, and allocates nothing. */
final class BlockingExecutor extends StepExecutor {
    /** Scratch memory beyond this size is kept only until the next collection. */
    private static final int KEPT_BYTES = 4 << 10;

    /** Stands in for scratch memory that could not be had. */
    private static final class DiscardingSink extends Data {
        @Override
        protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {}
    }

    private final Channel numbering;
    private final RoundRunner rounds;
    private final @Nullable Data[] small = new Data[Slot.values().length];
    private final List<WeakReference<@Nullable Data>> large =
            new ArrayList<>(Collections.nCopies(small.length, new WeakReference<>(null)));
    private boolean busy;
    private boolean numbered;

    /** The latest receive, held back so that a round's last one can use the device's faster call. */
    private Channel heldChannel;

    private @Nullable Data heldData;
    private int heldFrom;
    private long heldAt;
    private long heldBytes;
    private int heldSignature;

    BlockingExecutor(CollectiveState state) {
        this.numbering = state.channel;
        this.heldChannel = numbering;
        this.rounds = new RoundRunner(state, new OperandArrays(), null);
    }

    /** Returns false if the last call never ended, as when it refused its arguments. */
    boolean tryBegin() {
        if (busy) {
            return false;
        }
        busy = true;
        numbered = false;
        return true;
    }

    /** Counts the call as a collective, if it has not been counted. Throws if the communicator is revoked. */
    void number() {
        if (!numbered) {
            rounds.number(numbering.nextSequence());
            numbered = true;
        }
    }

    /** Fails the collective, unless it has failed already. */
    void fail(String reason) {
        rounds.fail(new MPIException(ErrorClass.OTHER, reason));
    }

    /** Fails this collective and the later ones, at every rank, because the ranks are in different calls. */
    void failAll(MPIException mismatch) {
        rounds.failAll(mismatch);
    }

    /** Returns the collective's number, once it has been counted. */
    int sequence() {
        return rounds.sequence();
    }

    @Override
    void refuseOwn(int sentCode, int expectedCode) {
        rounds.refuseOwn(signature, sentCode, expectedCode);
    }

    boolean hasFailed() {
        return rounds.failure() != null;
    }

    @Override
    @DontInline
    void send(Channel channel, int to, Data data, long at, long bytes) {
        number();
        startHeld(false);
        rounds.send(channel, to, signature, data, at, bytes);
    }

    @Override
    @DontInline
    void receive(Channel channel, int from, Data data, long at, long bytes) {
        number();
        startHeld(false);
        if (heldChannel != channel) {
            heldChannel = channel;
        }
        heldFrom = from;
        heldData = data;
        heldAt = at;
        heldBytes = bytes;
        heldSignature = signature;
    }

    @DontInline
    private boolean startHeld(boolean wait) {
        Data data = heldData;
        if (data == null) {
            return false;
        }
        heldData = null;
        rounds.receive(heldChannel, heldFrom, heldSignature, data, heldAt, heldBytes, wait);
        return true;
    }

    @Override
    void receiveCombining(
            Channel channel, int from, Reduction op, Data own, long ownAt, Data out, long outAt, long bytes) {
        receive(channel, from, rounds.combiner(op, from < channel.rank(), own, ownAt, out, outAt), 0, bytes);
    }

    @Override
    @DontInline
    void await() {
        rounds.awaitAll(startHeld(true));
        while (!rounds.settle()) {
            rounds.awaitReason();
            rounds.awaitAll(false);
        }
    }

    @Override
    @DontInline
    void copy(Data from, long at, long bytes, Data to, long toAt, long capacity) {
        startHeld(false);
        rounds.copy(from, at, bytes, to, toAt, capacity);
    }

    @Override
    void combine(Reduction op, Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes) {
        rounds.combine(op, left, leftAt, right, rightAt, out, outAt, bytes);
    }

    @Override
    Data scratch(Slot slot, long bytes) {
        if (bytes > KEPT_BYTES) {
            return largeScratch(slot, bytes);
        }
        Data data = small[slot.ordinal()];
        if (data == null) {
            data = Buffers.smallScratch(KEPT_BYTES);
            small[slot.ordinal()] = data;
        }
        return data;
    }

    private Data largeScratch(Slot slot, long bytes) {
        Data data = large.get(slot.ordinal()).get();
        if (data == null || Objects.requireNonNull(data.segment()).byteSize() < bytes) {
            try {
                data = Data.of(Buffers.allocate(bytes));
            } catch (MPIException e) {
                rounds.fail(e);
                return new DiscardingSink();
            }
            large.set(slot.ordinal(), new WeakReference<>(data));
        }
        return data;
    }

    @Override
    @Nullable
    @DontInline
    Runnable end() {
        number();
        await();
        Runnable work = release();
        DeviceException failure = rounds.takeFailure();
        busy = false;
        if (failure != null) {
            throw failure;
        }
        if (work != null) {
            work.run();
        }
        FreedReceives.deliver();
        return null;
    }
}
