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
    private final Set<Charge> charges = new LinkedHashSet<>();

    /** The sends that have ended since the last one began, so that nobody has to search for them. */
    private final Queue<Charge> ended = new ConcurrentLinkedQueue<>();

    private @Nullable Object attached;
    private long capacity;
    private long used;

    /** A send, and the space that it takes until it has ended. */
    private final class Charge extends Operation {
        final long bytes;

        Charge(long bytes) {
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
        List<Charge> waiting;
        Object buffer;
        lock.lock();
        try {
            waiting = new ArrayList<>(charges);
            buffer = attached;
            charges.clear();
            attached = null;
            capacity = 0;
            used = 0;
        } finally {
            lock.unlock();
        }
        for (Charge charge : waiting) {
            device.await(charge);
        }
        for (Charge charge : waiting) {
            Checks.succeeded(charge);
        }
        return buffer;
    }

    void send(Messenger messenger, Payload copy, int dest, int tag) {
        device.progress();
        if (!tryCharged(messenger, copy, dest, tag)) {
            messenger.send(copy, dest, tag);
        }
    }

    /** Returns false for a message that has no room here, but is small enough for its receiver to buffer. */
    private boolean tryCharged(Messenger messenger, Payload copy, int dest, int tag) {
        Charge charge = new Charge(copy.length() + Constants.BSEND_OVERHEAD);
        lock.lock();
        try {
            reclaim();
            if (charge.bytes > capacity - used && copy.length() > Device.BUFFERED_BYTES) {
                reclaimLate();
            }
            if (charge.bytes > capacity - used) {
                if (copy.length() <= Device.BUFFERED_BYTES) {
                    return false;
                }
                throw new MPIException(
                        ErrorClass.BUFFER,
                        "a buffered send needs " + charge.bytes + " bytes, but "
                                + (attached == null
                                        ? "no buffer is attached"
                                        : "the attached buffer has " + (capacity - used) + " free"));
            }
            messenger.startSend(charge, copy, dest, tag, false);
            if (Operations.isDone(charge)) {
                Checks.succeeded(charge);
            } else {
                remember(charge);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void remember(Charge charge) {
        try {
            charges.add(charge);
        } catch (Error e) {
            // The message is on its way, so the program must not send it again.
            device.fail(e);
            throw e;
        }
        used += charge.bytes;
    }

    private void reclaim() {
        for (Charge charge = ended.poll(); charge != null; charge = ended.poll()) {
            if (charges.remove(charge)) {
                used -= charge.bytes;
            }
        }
    }

    /** Before a send is refused, finds those that are done but whose continuation another thread has yet to run. */
    private void reclaimLate() {
        for (Charge charge : charges) {
            if (Operations.isDone(charge)) {
                ended.add(charge);
            }
        }
        reclaim();
    }
}
