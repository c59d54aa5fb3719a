package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.TypeCodes;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.message.ReceiveChecks;
import org.batonmpi.mpi.op.Combiner;
import org.batonmpi.mpi.op.OperandArrays;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the steps of one collective, a round at a time.
 *
 * <p>A failure does not stop it, since other ranks would wait for ever. It goes on receiving, and in place of each
 * message sends a notice of the failure, under the collective's second tag, and then an empty message. A rank that gets
 * an empty message looks for a notice, and fails in its turn.
 *
 * <p>Every message is signed with its {@link CollectiveKind} and the type of its data, and its receiver compares both with its own.
 */
final class RoundRunner {
    private static final int NOTICE_BYTES = 512;

    private static final int SEND = -1;

    private final CollectiveState state;
    private final Device device;
    private final @Nullable Schedule listener;
    private final OperandArrays arrays;
    private final Combiner combiner;
    private RoundTransfer[] transfers = new RoundTransfer[0];
    private int started;
    private int tag;
    private boolean combining;
    private @Nullable DeviceException failure;

    /** The failure of a send to a rank that has shut its collectives, until the round is over that asks why. */
    private @Nullable DeviceException refusal;

    private final class RoundTransfer extends Operation {
        /** The signature that a receive expects, or {@link #SEND}. */
        int signature;

        /** Where an empty message would be a surprise: the channel of the receive. Otherwise null. */
        @Nullable
        Channel expecting;

        RoundTransfer(boolean continued) {
            super(continued);
        }

        boolean isSignedOtherwise() {
            return signature != SEND && signature != Operations.signature(this) && ReceiveChecks.hasMessage(this);
        }

        /** Comes as soon as it is done, since the round's other transfers may never be if the calls differ. */
        void checkCall() {
            if (isSignedOtherwise() && !CollectiveKind.areSame(signature, Operations.signature(this))) {
                state.reportMismatch(mismatchOfCalls());
            }
        }

        MPIException mismatchOfCalls() {
            return Mismatches.ofCalls(
                    state.local.rank(), signature, Operations.source(this), Operations.signature(this));
        }

        @Override
        protected void onDone() {
            checkCall();
            Objects.requireNonNull(listener).onTransferDone();
        }
    }

    /** Makes one that tells the listener of each transfer, or with none leaves the waiting to {@link #awaitAll}. */
    RoundRunner(CollectiveState state, OperandArrays arrays, @Nullable Schedule listener) {
        this.arrays = arrays;
        this.combiner = new Combiner(arrays);
        this.state = state;
        this.device = state.channel.device();
        this.listener = listener;
    }

    void number(int sequence) {
        tag = (sequence << 1) & Integer.MAX_VALUE;
    }

    int sequence() {
        return tag >> 1;
    }

    /** Returns the failure, and forgets it. */
    @Nullable
    DeviceException takeFailure() {
        DeviceException taken = failure;
        if (taken != null) {
            failure = null;
        }
        return taken;
    }

    @Nullable
    DeviceException failure() {
        return failure;
    }

    @DontInline
    void fail(RuntimeException cause) {
        if (failure == null) {
            failure = ErrorClass.wrap(cause);
        }
    }

    void failAll(MPIException mismatch) {
        fail(mismatch);
        state.reportMismatch(mismatch);
    }

    void refuseOwn(int signature, int sentCode, int expectedCode) {
        fail(Mismatches.ofTypes(signature, state.local.rank(), sentCode, state.local.rank(), expectedCode));
    }

    void send(Channel channel, int to, int signature, Data data, long at, long bytes) {
        DeviceException reason = failure;
        if (reason == null || bytes == 0) {
            start(channel, to, tag, signature, data, at, bytes);
            return;
        }
        MPIException error = ErrorClass.translate(reason);
        byte[] notice = (" " + error.getMessage()).getBytes(StandardCharsets.UTF_8);
        notice[0] = (byte) error.getErrorClass();
        start(
                channel,
                to,
                tag + 1,
                signature,
                Data.of(MemorySegment.ofArray(notice)),
                0,
                Math.min(notice.length, NOTICE_BYTES));
        start(channel, to, tag, signature, Data.EMPTY, 0, 0);
    }

    private void start(Channel channel, int to, int sendTag, int signature, Data data, long at, long bytes) {
        device.startSend(
                next(SEND, null),
                channel.peer(to),
                channel.sendContext(to),
                channel.rank(),
                sendTag,
                signature,
                data,
                at,
                bytes,
                false);
    }

    void receive(Channel channel, int from, int signature, Data data, long at, long bytes, boolean wait) {
        RoundTransfer transfer = next(signature, bytes > 0 ? channel : null);
        if (wait) {
            device.receive(transfer, channel.peer(from), channel.receiveContext(), from, tag, data, at, bytes);
        } else {
            device.startReceive(transfer, channel.peer(from), channel.receiveContext(), from, tag, data, at, bytes);
        }
    }

    /** Returns the data to receive an operand into. */
    Data combiner(Reduction op, boolean incomingIsLeft, Data own, long ownAt, Data out, long outAt) {
        combining = true;
        combiner.aim(op, incomingIsLeft, own, ownAt, out, outAt);
        return combiner;
    }

    void copy(Data from, long at, long bytes, Data to, long toAt, long capacity) {
        try {
            if (bytes > capacity) {
                throw new MPIException(
                        ErrorClass.TRUNCATE, "this rank sends itself " + bytes + " bytes but receives " + capacity);
            }
            if (failure == null) {
                Buffers.copy(from, at, to, toAt, bytes);
            }
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    void combine(Reduction op, Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes) {
        try {
            if (failure == null) {
                op.combine(left, leftAt, right, rightAt, out, outAt, bytes, arrays);
            }
        } catch (RuntimeException e) {
            fail(e);
        } catch (Error e) {
            // The program's function may throw anything, and the other ranks must hear of it.
            fail(new MPIException(e));
        }
    }

    private RoundTransfer next(int signature, @Nullable Channel expecting) {
        if (started == transfers.length) {
            grow();
        }
        if (listener != null) {
            listener.onTransferStarting();
        }
        RoundTransfer transfer = transfers[started++];
        transfer.signature = signature;
        if (transfer.expecting != expecting) {
            transfer.expecting = expecting;
        }
        return transfer;
    }

    private void grow() {
        transfers = Arrays.copyOf(transfers, 2 * started + 2);
        for (int i = started; i < transfers.length; i++) {
            transfers[i] = new RoundTransfer(listener != null);
        }
    }

    /** Waits for the round's transfers. With {@code flushed}, the device has waited since the last one started. */
    void awaitAll(boolean flushed) {
        for (int i = started - 1; i >= 0; i--) {
            if (!Operations.isDone(transfers[i]) || (!flushed && i == 0)) {
                device.await(transfers[i]);
            }
            transfers[i].checkCall();
        }
    }

    /** Ends a round whose transfers are all done. Returns false if a round of {@link #awaitReason} must follow. */
    @DontInline
    boolean settle() {
        DeviceException earlier = refusal;
        for (int i = 0; i < started; i++) {
            RoundTransfer transfer = transfers[i];
            if (transfer.isSignedOtherwise()) {
                compare(transfer);
            }
            DeviceException reason = Operations.failure(transfer);
            if (reason != null) {
                if (transfer.signature == SEND && reason.kind() == DeviceException.Kind.REVOKED && !state.isClosed()) {
                    refusal = reason;
                } else {
                    fail(reason);
                }
            } else if (transfer.expecting != null && Operations.length(transfer) == 0) {
                takeNotice(transfer.expecting, Operations.source(transfer));
            }
        }
        started = 0;
        if (combining) {
            combining = false;
            combiner.clear();
        }
        if (refusal != null && (earlier != null || failure != null)) {
            fail(refusal);
            refusal = null;
        }
        return refusal == null;
    }

    /**
     * Starts a receive that nothing matches. A refused send tells no reason, but the notice that gives one is on its
     * way here, and fails this receive with it.
     */
    void awaitReason() {
        receive(state.local, state.local.rank(), Device.NO_SIGNATURE, Data.EMPTY, 0, 0, false);
    }

    private void compare(RoundTransfer receive) {
        int theirs = Operations.signature(receive);
        int sent = CollectiveKind.codeOf(theirs);
        int expected = CollectiveKind.codeOf(receive.signature);
        if (!CollectiveKind.areSame(receive.signature, theirs)) {
            // It is the cause of whatever else has gone wrong.
            failure = ErrorClass.wrap(receive.mismatchOfCalls());
        } else if (Operations.length(receive) > 0 && !TypeCodes.match(sent, expected)) {
            fail(Mismatches.ofTypes(theirs, Operations.source(receive), sent, state.local.rank(), expected));
        }
    }

    private void takeNotice(Channel channel, int from) {
        Operation probe = new Operation();
        // The notice was sent first, so it is here if there is one. From any source, since its sender may have died.
        if (!device.tryProbe(probe, null, channel.receiveContext(), from, tag + 1, true)) {
            return;
        }
        DeviceException unreadable = Operations.failure(probe);
        if (unreadable != null) {
            fail(unreadable);
            return;
        }
        byte[] notice = new byte[NOTICE_BYTES];
        Operation receive = new Operation();
        device.startClaimed(receive, probe, Data.of(MemorySegment.ofArray(notice)), 0, notice.length);
        if (listener == null) {
            device.await(receive);
        }
        String where = "the collective failed at rank " + from;
        if (Operations.isDone(receive) && Operations.failure(receive) == null) {
            String why = new String(notice, 1, (int) Operations.length(receive) - 1, StandardCharsets.UTF_8);
            fail(new MPIException(notice[0], where + ": " + why));
        } else {
            fail(new MPIException(ErrorClass.OTHER, where));
        }
    }
}
