package org.batonmpi.mpi.message;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import mpi.MPIException;
import org.batonmpi.mpi.comm.Constants;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The space for buffered sends. The program's buffer only sets the limit: each message is copied to the heap. */
public final class SendBuffer {
    private final Device device;
    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<Charge> charges = new ArrayDeque<>();
    private @Nullable Object attached;
    private long capacity;
    private long used;

    private record Charge(Operation send, long bytes) {}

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
            device.await(charge.send());
        }
        for (Charge charge : waiting) {
            Checks.succeeded(charge.send());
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
        Charge charge = new Charge(new Operation(), copy.length() + Constants.BSEND_OVERHEAD);
        lock.lock();
        try {
            reclaim(charge.bytes());
            if (charge.bytes() > capacity - used) {
                if (copy.length() <= Device.BUFFERED_BYTES) {
                    return false;
                }
                throw new MPIException(
                        ErrorClass.BUFFER,
                        "a buffered send needs " + charge.bytes() + " bytes, but "
                                + (attached == null
                                        ? "no buffer is attached"
                                        : "the attached buffer has " + (capacity - used) + " free"));
            }
            messenger.startSend(charge.send(), copy, dest, tag, false);
            if (Operations.isDone(charge.send())) {
                Checks.succeeded(charge.send());
            } else {
                charges.add(charge);
                used += charge.bytes();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Frees the space of the oldest sends that are done, and looks further only while it is short. */
    private void reclaim(long needed) {
        for (Iterator<Charge> oldest = charges.iterator(); oldest.hasNext(); ) {
            Charge charge = oldest.next();
            if (Operations.isDone(charge.send())) {
                oldest.remove();
                used -= charge.bytes();
            } else if (needed <= capacity - used) {
                return;
            }
        }
    }
}
