package org.batonmpi.core.message;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batonmpi.core.match.PostedQueue;
import org.batonmpi.core.match.UnexpectedQueue;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The program's side of matching: posts, cancels and fails receives, and keeps what is known of each context. */
public final class Matcher {
    /** Below any message's length, so that nothing is ever delivered to a probe. */
    private static final long NO_CAPACITY = -1;

    private final PostedReceives posted;
    private final UnexpectedMessages unexpected;
    private final ReceiveOffload offload;
    private final Poller poller;
    private final Map<Integer, DeviceException> revoked = new HashMap<>();
    private final Set<Integer> served = new HashSet<>();

    /** What receives from any source fail with once the session has ended. */
    private @Nullable DeviceException ended;

    public Matcher(PostedReceives posted, UnexpectedMessages unexpected, ReceiveOffload offload, Poller poller) {
        this.posted = posted;
        this.unexpected = unexpected;
        this.offload = offload;
        this.poller = poller;
    }

    public PostedReceives posted() {
        return posted;
    }

    public UnexpectedMessages unexpected() {
        return unexpected;
    }

    public ReceiveOffload offload() {
        return offload;
    }

    /** See {@link Device#startReceive}. */
    public void receive(
            Operation operation,
            @Nullable PeerState from,
            long envelope,
            int source,
            Data data,
            long offset,
            long capacity) {
        post(posted.begin(operation, Receive.Kind.RECEIVE, data, offset, capacity), from, envelope, source);
    }

    /** See {@link Device#startProbe}. */
    public void probe(Operation operation, @Nullable PeerState from, long envelope, int source, boolean claim) {
        Receive.Kind kind = claim ? Receive.Kind.CLAIM : Receive.Kind.PROBE;
        post(posted.begin(operation, kind, Data.EMPTY, 0, NO_CAPACITY), from, envelope, source);
    }

    /** Tells whether a probe would end at once, with a message or with a failure. */
    public boolean isAnswered(@Nullable PeerState from, long envelope, int source) {
        return unexpected.queue(envelope).find(envelope, source) >= 0 || obstacle(from, envelope) != null;
    }

    @DontInline
    private void post(Receive receive, @Nullable PeerState from, long envelope, int source) {
        receive.from = from;
        receive.select(envelope, source);
        UnexpectedQueue<Holder> queue = unexpected.queue(envelope);
        int row = queue.isEmpty() ? -1 : queue.find(envelope, source);
        if (row >= 0) {
            match(receive, queue, row);
            return;
        }
        DeviceException failure = obstacle(from, envelope);
        if (failure != null) {
            posted.end(receive, failure);
        } else {
            PostedQueue<Receive> waiting = posted.queueOf(receive);
            waiting.add(receive);
            offload.onPosted(receive, waiting);
        }
    }

    @DontInline
    private void match(Receive receive, UnexpectedQueue<Holder> queue, int row) {
        if (receive.kind == Receive.Kind.PROBE) {
            receive.setResult(queue.header(row), queue.envelope(row), queue.length(row));
            posted.end(receive, null);
        } else {
            IncomingMessage message = UnexpectedMessages.take(queue, row);
            message.inbox.match(message, receive);
            poller.runTasks();
        }
    }

    /** Returns why no message can come for a receive, or null. */
    private @Nullable DeviceException obstacle(@Nullable PeerState from, long envelope) {
        DeviceException refusal = refusal(envelope);
        return refusal != null ? refusal : from != null ? from.failure() : ended;
    }

    /** Returns why an envelope's context is shut, or null. */
    @Nullable
    DeviceException refusal(long envelope) {
        return revoked.isEmpty() ? null : revoked.get(Envelope.context(envelope));
    }

    /** See {@link Device#startClaimed}. */
    public void receiveClaimed(Operation operation, Operation probe, Data data, long offset, long capacity) {
        Object claimed = Operations.handle(probe);
        Operations.setHandle(probe, null, 0);
        Receive receive = posted.begin(operation, Receive.Kind.RECEIVE, data, offset, capacity);
        if (claimed instanceof IncomingMessage message) {
            receive.from = message.inbox.peer();
            receive.select(message.envelope, Packet.source(message.header));
            message.inbox.match(message, receive);
        } else {
            String text = "the message has already been received";
            posted.end(receive, new DeviceException(DeviceException.Kind.OTHER, text));
        }
    }

    /** Cancels a receive, unless it has been matched. */
    public void cancel(Receive receive) {
        if (withdraw(receive)) {
            Operations.setCancelled(receive.operation(), true);
            posted.end(receive, null);
        }
    }

    /** Fails a receive, unless it has been matched. */
    public void fail(Receive receive, DeviceException failure) {
        if (withdraw(receive)) {
            posted.end(receive, failure);
        }
    }

    private boolean withdraw(Receive receive) {
        if (!receive.isQueued() || !offload.reclaim(receive)) {
            return false;
        }
        posted.dequeue(receive);
        return true;
    }

    private void fail(List<Receive> receives, DeviceException failure) {
        for (Receive receive : receives) {
            fail(receive, failure);
        }
    }

    /** Tells whether a receive or a probe waits for a peer by name. */
    public boolean awaits(PeerState peer) {
        return !posted.select(receive -> receive.from == peer, 1).isEmpty();
    }

    /** Fails those that do. */
    public void failFrom(PeerState peer, DeviceException failure) {
        fail(posted.select(receive -> receive.from == peer, Integer.MAX_VALUE), failure);
    }

    /** See {@link Device#failWildcards}. */
    public void failWildcards(int context, DeviceException failure) {
        fail(posted.select(context, true), failure);
    }

    /** Fails every receive, now and later. */
    public void close(DeviceException reason) {
        ended = reason;
        fail(posted.select(receive -> true, Integer.MAX_VALUE), reason);
    }

    /** See {@link Device#revoke}. */
    public void revoke(int context, DeviceException reason) {
        revoked.put(context, reason);
        fail(posted.select(context, false), reason);
        failWildcards(context, reason);
        dropQueued(context, reason.kind());
    }

    /** See {@link Device#recycle}. */
    public void recycle(int context) {
        revoked.remove(context);
        served.remove(context);
        dropQueued(context, DeviceException.Kind.CLOSED);
    }

    private void dropQueued(int context, DeviceException.Kind kind) {
        long anyTag = Envelope.of(context, Device.ANY);
        UnexpectedQueue<Holder> queue = unexpected.queue(anyTag);
        for (int row; (row = queue.find(anyTag, Device.ANY)) >= 0; ) {
            IncomingMessage message = UnexpectedMessages.take(queue, row);
            message.inbox.drop(message, Packet.ACK_REFUSED + kind.ordinal());
        }
    }

    /** See {@link Device#markServed}. */
    public void markServed(int context) {
        served.add(context);
    }

    public boolean isServed(int context) {
        return served.contains(context);
    }
}
