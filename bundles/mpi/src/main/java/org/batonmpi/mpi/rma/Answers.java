package org.batonmpi.mpi.rma;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.MPIException;
import org.batonmpi.mpi.comm.Channel;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The answers that an origin expects from one target. Their number is bounded, and so the memory that they take there. */
final class Answers {
    private static final int MAX_PENDING = 32;

    private final Channel channel;
    private final int from;
    private final @Nullable Operation[] ring = new Operation[MAX_PENDING];
    private long posted;
    private long awaited;

    /** Completes a request when the last of its answers has come. */
    static final class Countdown {
        private final Device device;
        private final Operation request;
        private final AtomicInteger pending = new AtomicInteger(1);
        private volatile @Nullable DeviceException failure;

        Countdown(Device device, Operation request) {
            this.device = device;
            this.request = request;
        }

        void arrive() {
            if (pending.decrementAndGet() == 0) {
                device.complete(request, failure);
            }
        }
    }

    private final class Counted extends Operation {
        private final Countdown countdown;

        Counted(Countdown countdown) {
            super(true);
            this.countdown = countdown;
            countdown.pending.incrementAndGet();
        }

        @Override
        protected void onDone() {
            DeviceException failure = failureOf(this);
            if (failure != null) {
                countdown.failure = failure;
            }
            countdown.arrive();
        }
    }

    Answers(Channel channel, int from) {
        this.channel = channel;
        this.from = from;
    }

    void expect(Data data, long at, long bytes, @Nullable Countdown countdown) {
        awaitUpTo(posted - MAX_PENDING + 1);
        int slot = (int) (posted++ % MAX_PENDING);
        Operation answer = ring[slot];
        if (countdown != null || answer == null || answer instanceof Counted) {
            answer = countdown != null ? new Counted(countdown) : new Operation();
            ring[slot] = answer;
        }
        channel.device()
                .startReceive(
                        answer, channel.peer(from), channel.receiveContext(), from, Wire.ANSWER_TAG, data, at, bytes);
    }

    void awaitAll() {
        awaitUpTo(posted);
    }

    private void awaitUpTo(long end) {
        DeviceException first = null;
        while (awaited < end) {
            Operation answer = Objects.requireNonNull(ring[(int) (awaited++ % MAX_PENDING)]);
            channel.device().await(answer);
            first = first != null ? first : failureOf(answer);
        }
        if (first != null) {
            throw first;
        }
    }

    private @Nullable DeviceException failureOf(Operation answer) {
        DeviceException failure = Operations.failure(answer);
        return failure == null && Operations.length(answer) == 0 ? ErrorClass.wrap(refusal(from)) : failure;
    }

    static MPIException refusal(int rank) {
        return new MPIException(
                ErrorClass.RMA_RANGE,
                "rank " + rank + " refused an access to memory that is not attached, or has been freed");
    }
}
