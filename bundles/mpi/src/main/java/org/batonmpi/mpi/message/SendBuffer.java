package org.batonmpi.mpi.message;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import mpi.MPIException;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The space for buffered sends. The program's buffer only sets the limit: each message is copied to the heap. */
public final class SendBuffer {
    private final Device device;
    private final ReentrantLock lock = new ReentrantLock();
    private final Set<BufferedSend> pending = new LinkedHashSet<>();

    /** The sends that have ended since the last one began, so that nobody has to search for them. */
    private final Queue<BufferedSend> ended = new ConcurrentLinkedQueue<>();

    private @Nullable Object attached;
    private long capacity;
    private long used;

    /** A send, and the space that it takes until it has ended. */
    private final class BufferedSend extends Operation {
        final long bytes;

        BufferedSend(long bytes) {
            super(true);
            this.bytes = bytes;
        }

        @Override
        protected void onDone() {
            ended.add(this);
        }
    }

    public SendBuffer(Device device) {
        this.device = device;
    }

    public void attach(Object buffer, long bytes) {
        lock.lock();
        try {
            if (attached != null) {
                throw new MPIException(ErrorClass.BUFFER, "a buffer is already attached");
            }
            attached = buffer;
            capacity = bytes;
        } finally {
            lock.unlock();
        }
    }

    /** Waits until every buffered message has left, and returns the buffer, if one was attached. */
    public @Nullable Object detach() {
        List<BufferedSend> waiting;
        Object buffer;
        lock.lock();
        try {
            waiting = new ArrayList<>(pending);
            buffer = attached;
            pending.clear();
            attached = null;
            capacity = 0;
            used = 0;
        } finally {
            lock.unlock();
        }
        for (BufferedSend buffered : waiting) {
            device.await(buffered);
        }
        for (BufferedSend buffered : waiting) {
            Checks.succeeded(buffered);
        }
        return buffer;
    }

    void send(Messenger messenger, Payload copy, int dest, int tag) {
        device.progress();
        if (!tryBuffer(messenger, copy, dest, tag)) {
            messenger.send(copy, dest, tag);
        }
    }

    /** Returns false for a message that has no room here, but is small enough for its receiver to buffer. */
    private boolean tryBuffer(Messenger messenger, Payload copy, int dest, int tag) {
        BufferedSend buffered = new BufferedSend(copy.length() + Constants.BSEND_OVERHEAD);
        lock.lock();
        try {
            reclaim();
            if (buffered.bytes > capacity - used && copy.length() > Device.BUFFERED_BYTES) {
                reclaimLate();
            }
            if (buffered.bytes > capacity - used) {
                if (copy.length() <= Device.BUFFERED_BYTES) {
                    return false;
                }
                throw new MPIException(
                        ErrorClass.BUFFER,
                        "a buffered send needs " + buffered.bytes + " bytes, but "
                                + (attached == null
                                        ? "no buffer is attached"
                                        : "the attached buffer has " + (capacity - used) + " free"));
            }
            messenger.startSend(buffered, copy, dest, tag, false);
            if (Operations.isDone(buffered)) {
                Checks.succeeded(buffered);
            } else {
                remember(buffered);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void remember(BufferedSend buffered) {
        try {
            pending.add(buffered);
        } catch (Error e) {
            // The message is on its way, so the program must not send it again.
            device.fail(e);
            throw e;
        }
        used += buffered.bytes;
    }

    private void reclaim() {
        for (BufferedSend buffered = ended.poll(); buffered != null; buffered = ended.poll()) {
            if (pending.remove(buffered)) {
                used -= buffered.bytes;
            }
        }
    }

    /** Before a send is refused, finds those that are done but whose continuation another thread has yet to run. */
    private void reclaimLate() {
        for (BufferedSend buffered : pending) {
            if (Operations.isDone(buffered)) {
                ended.add(buffered);
            }
        }
        reclaim();
    }
}
