package org.batonmpi.mpi.io;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/**
 * The file pointer that all ranks share, in etypes. Rank 0 holds it. The others ask by message, which a standing
 * receive answers whether or not the program at rank 0 is in MPI.
 */
final class SharedPointer {
    private static final int HOLDER = 0;
    private static final int REQUEST_TAG = 0;
    private static final int ANSWER_TAG = 1;

    private final Channel channel;
    private final Device device;
    private final AtomicLong value;
    private final PointerServer server = new PointerServer();

    SharedPointer(Channel channel, long initial) {
        this.channel = channel;
        this.device = channel.device();
        this.value = new AtomicLong(initial);
        if (channel.rank() == HOLDER && channel.size() > 1) {
            server.listen();
        }
    }

    /** Moves it, and returns where it was. */
    long advance(long etypes) {
        return channel.rank() == HOLDER ? value.getAndAdd(etypes) : ask(etypes);
    }

    /** Sets it, at rank 0, and returns the new value. */
    long set(long etypes) {
        value.set(etypes);
        return etypes;
    }

    void close() {
        server.stop();
    }

    private synchronized long ask(long etypes) {
        long[] answer = new long[1];
        Operation receive = new Operation();
        Peer holder = channel.peer(HOLDER);
        device.send(
                holder,
                channel.sendContext(HOLDER),
                channel.rank(),
                REQUEST_TAG,
                Device.NO_SIGNATURE,
                word(etypes),
                0,
                Long.BYTES);
        device.receive(receive, holder, channel.receiveContext(), HOLDER, ANSWER_TAG, word(answer), 0, Long.BYTES);
        DeviceException failure = Operations.failure(receive);
        if (failure != null) {
            throw failure;
        }
        return answer[0];
    }

    private static Data word(long... one) {
        return Data.of(MemorySegment.ofArray(one));
    }

    private final class PointerServer extends Operation {
        private final long[] request = new long[1];
        private @Nullable DeviceException lastFailure;
        private boolean stopped;

        PointerServer() {
            super(true);
        }

        synchronized void listen() {
            if (!stopped) {
                device.startReceive(
                        this, null, channel.receiveContext(), Device.ANY, REQUEST_TAG, word(request), 0, Long.BYTES);
            }
        }

        void stop() {
            synchronized (this) {
                stopped = true;
            }
            if (Operations.isPending(this)) {
                device.cancel(this);
            }
        }

        @Override
        protected void onDone() {
            DeviceException failure = Operations.failure(this);
            if (failure == null && !Operations.isCancelled(this)) {
                answer(Operations.source(this), word(value.getAndAdd(request[0])));
                listen();
            } else if (failure != null
                    && failure.kind() == DeviceException.Kind.PROCESS_FAILED
                    && !failure.equals(lastFailure)) {
                // The survivors still need the pointer. The same failure again would mean that the context is shut.
                lastFailure = failure;
                listen();
            }
        }

        private void answer(int rank, Data was) {
            Peer peer = channel.peer(rank);
            device.startSend(
                    new Operation(),
                    peer,
                    channel.sendContext(rank),
                    HOLDER,
                    ANSWER_TAG,
                    Device.NO_SIGNATURE,
                    was,
                    0,
                    Long.BYTES,
                    false);
        }
    }
}
