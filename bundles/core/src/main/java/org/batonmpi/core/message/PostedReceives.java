package org.batonmpi.core.message;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.batonmpi.core.match.PostedQueue;
import org.batonmpi.core.progress.Completions;
import org.batonmpi.core.util.Pool;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The receives and probes that nothing has matched. They are spread over several queues by context: order matters only
 * within one, and a receive that stands for long must not keep another context's messages from matching the oldest.
 */
public final class PostedReceives {
    /** A power of two, and at most the bits of a long. */
    static final int QUEUES = 64;

    private final Completions completions;
    private final PostedQueue<Receive>[] receives = newQueues();
    private final PostedQueue<Receive>[] probes = newQueues();
    private final Pool<Receive> pool = new Pool<>(1 << 14);

    public PostedReceives(Completions completions) {
        this.completions = completions;
    }

    @SuppressWarnings("unchecked")
    private static PostedQueue<Receive>[] newQueues() {
        PostedQueue<Receive>[] queues = (PostedQueue<Receive>[]) new PostedQueue<?>[QUEUES];
        for (int i = 0; i < QUEUES; i++) {
            queues[i] = new PostedQueue<>();
        }
        return queues;
    }

    static int queueNumber(long envelope) {
        return Envelope.context(envelope) & (QUEUES - 1);
    }

    /** Returns the queue of receives and claims for an envelope's context. */
    PostedQueue<Receive> receives(long envelope) {
        return receives[queueNumber(envelope)];
    }

    PostedQueue<Receive> probes(long envelope) {
        return probes[queueNumber(envelope)];
    }

    PostedQueue<Receive> queueOf(Receive receive) {
        return receive.kind == Receive.Kind.PROBE ? probes(receive.envelope()) : receives(receive.envelope());
    }

    /** Makes an operation pending, and returns its record, which is in no queue. */
    Receive begin(Operation operation, Receive.Kind kind, Data data, long offset, long capacity) {
        Receive spare = pool.take();
        Receive receive = spare != null ? spare : new Receive();
        receive.begin(operation);
        receive.kind = kind;
        receive.data = data;
        receive.offset = offset;
        receive.capacity = capacity;
        return receive;
    }

    /** Takes a receive out of its queue, if it is in one. */
    public void dequeue(Receive receive) {
        if (receive.isQueued()) {
            queueOf(receive).remove(receive);
        }
    }

    /** Ends a receive that is in no queue. */
    public void end(Receive receive, @Nullable DeviceException failure) {
        completions.end(receive, failure, null, 0);
        recycle(receive);
    }

    /** Ends a claim, whose operation then holds the message. */
    void endClaim(Receive claim, IncomingMessage message) {
        completions.end(claim, null, message, 0);
        recycle(claim);
    }

    private void recycle(Receive receive) {
        receive.data = Data.EMPTY;
        pool.give(receive);
    }

    /** Returns the receives and probes that pass a test, at most {@code limit}. For rare events. */
    public List<Receive> select(Predicate<Receive> test, int limit) {
        List<Receive> selected = new ArrayList<>();
        for (PostedQueue<Receive> queue : receives) {
            queue.select(test, limit, selected);
        }
        for (PostedQueue<Receive> queue : probes) {
            queue.select(test, limit, selected);
        }
        return selected;
    }

    /** Returns those of one context: the ones from any source, or the others. */
    List<Receive> select(int context, boolean anySource) {
        List<Receive> selected = new ArrayList<>();
        receives(Envelope.of(context, 0)).select(context, anySource, selected);
        probes(Envelope.of(context, 0)).select(context, anySource, selected);
        return selected;
    }

    public int size() {
        int size = 0;
        for (int i = 0; i < QUEUES; i++) {
            size += receives[i].size() + probes[i].size();
        }
        return size;
    }
}
