package org.batonmpi.mpi.rma;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The replies that an origin expects from one target. Their number is bounded, and so the memory that they take there. */
final class PendingReplies {
    private static final int MAX_PENDING = 32;

    private final Channel channel;
    private final int from;
    private final @Nullable Operation[] ring = new Operation[MAX_PENDING];
    private final Operation status = new Operation();
    private long posted;
    private long awaited;
    private @Nullable DeviceException failure;
    private int refusal;

    /** Completes a request when the last of its replies has come. */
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
            DeviceException failed = failureOf(this);
            if (failed != null) {
                countdown.failure = failed;
            }
            countdown.arrive();
        }
    }

    PendingReplies(Channel channel, int from) {
        this.channel = channel;
        this.from = from;
    }

    /** Posts the receive for the next reply. If it throws, nothing is expected. */
    void expect(Data data, long at, long bytes, @Nullable Countdown countdown) {
        Operation reply = makeRoom();
        if (countdown != null) {
            reply = new Counted(countdown);
        } else if (reply == null || reply == status || reply instanceof Counted) {
            reply = new Operation();
        }
        post(reply, data, at, bytes);
    }

    /** Does the same for the reply to {@link WindowProtocol#ADD}, one at a time. It allocates nothing, since a lock may wait. */
    void expectStatus(Data data) {
        makeRoom();
        post(status, data, 0, WindowProtocol.STATUS_BYTES);
    }

    /** Returns what had the next slot before. */
    private @Nullable Operation makeRoom() {
        settle(posted - MAX_PENDING + 1);
        return ring[(int) (posted % MAX_PENDING)];
    }

    private void post(Operation reply, Data data, long at, long bytes) {
        channel.device()
                .startReceive(
                        reply,
                        channel.peer(from),
                        channel.receiveContext(),
                        from,
                        WindowProtocol.REPLY_TAG,
                        data,
                        at,
                        bytes);
        ring[(int) (posted++ % MAX_PENDING)] = reply;
    }

    /** Takes back the last receive, whose request could not be sent. It would take the next request's reply. */
    void withdraw() {
        Operation reply = Objects.requireNonNull(ring[(int) (--posted % MAX_PENDING)]);
        channel.device().cancel(reply);
        channel.device().await(reply);
    }

    /** Waits for all the replies, and keeps the first failure for {@link #check}. */
    void awaitAll() {
        settle(posted);
    }

    /** Keeps the class of a refusal, unless it is zero, for {@link #check}. */
    void onRefusal(int errorClass) {
        refusal = refusal != 0 ? refusal : errorClass;
    }

    /** Throws what has gone wrong since the last call. */
    void check() {
        DeviceException failed = failure;
        int refused = refusal;
        if (failed != null || refused != 0) {
            RuntimeException error = failed != null ? failed : refusalOf(refused);
            failure = null;
            refusal = 0;
            throw error;
        }
    }

    private void settle(long end) {
        for (; awaited < end; awaited++) {
            Operation reply = Objects.requireNonNull(ring[(int) (awaited % MAX_PENDING)]);
            channel.device().await(reply);
            DeviceException failed = Operations.failure(reply);
            if (failed == null) {
                onRefusal(Operations.signature(reply));
            } else if (failure == null) {
                failure = failed;
            }
        }
    }

    private @Nullable DeviceException failureOf(Operation reply) {
        DeviceException failed = Operations.failure(reply);
        int refused = Operations.signature(reply);
        return failed == null && refused != 0 ? ErrorClass.wrap(refusalOf(refused)) : failed;
    }

    private MPIException refusalOf(int errorClass) {
        return new MPIException(
                errorClass,
                errorClass == ErrorClass.NO_MEM
                        ? "rank " + from + " ran out of memory (OutOfMemoryError), and refused an access"
                        : "rank " + from + " refused an access to memory that is not attached, or has been freed");
    }
}
