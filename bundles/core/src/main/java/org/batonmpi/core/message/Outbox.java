package org.batonmpi.core.message;

import java.util.List;
import org.batonmpi.core.lmt.Payloads;
import org.batonmpi.core.lmt.RendezvousSender;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Completions;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.core.util.KeyIndex;
import org.batonmpi.core.util.NodeQueue;
import org.batonmpi.core.util.Pool;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.core.wire.Words;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** The messages to one peer: puts them into the stream, eagerly or by announcing them, and ends their sends. */
public final class Outbox {
    /** Nonblocking sends in a row, with no poll between, that go out at once. Later ones may be batched. */
    private static final int UNBATCHED_SENDS = 2;

    private static final int BATCHED_BYTES = 8 << 10;

    private final PeerState peer;
    private final OutStream stream;
    private final RendezvousSender rendezvous;
    private final Poller poller;
    private final Completions completions;
    private final Pool<Send> pool;

    /** Sends that are not yet wholly in the stream. */
    private final NodeQueue<Send> queued = new NodeQueue<>();

    /** Sends that await an ACK, by message id. */
    private final KeyIndex<Send> unanswered = new KeyIndex<>();

    private long messages;
    private long bytes;

    /** The count of polls at the last nonblocking send, and how many such sends had the same. */
    private int burstPoll;

    private int burst;

    public Outbox(PeerState peer, OutStream stream, RendezvousSender rendezvous, Progress progress, Pool<Send> pool) {
        this.peer = peer;
        this.stream = stream;
        this.rendezvous = rendezvous;
        this.pool = pool;
        poller = progress.poller();
        completions = progress.completions();
    }

    PeerState peer() {
        return peer;
    }

    public long messages() {
        return messages;
    }

    public long bytes() {
        return bytes;
    }

    /** Tells whether a send has yet to go wholly into the stream. */
    public boolean hasQueued() {
        return !queued.isEmpty();
    }

    /** Tells whether the peer may know of a send that has not ended, which therefore cannot be taken back. */
    public boolean hasStarted() {
        Send oldest = queued.first();
        return !unanswered.isEmpty() || (oldest != null && oldest.id() >= 0);
    }

    /** Returns the sends that have not ended, oldest first. For rare events. */
    public List<Send> sends() {
        List<Send> sends = unanswered.toList();
        sends.addAll(queued.toList());
        return sends;
    }

    /**
     * Sends a small standard message, if nothing stands in its way.
     *
     * @param label see {@link Packet#label}
     */
    @DontInline
    public boolean tryEager(long label, long envelope, Data data, long offset, long length, boolean blocking) {
        Path path = stream.clearPath();
        if (path == null || length > path.pieceBytes(0) || !stream.admits(path, length)) {
            return false;
        }
        boolean more = !blocking && !path.sharesMemory() && length <= BATCHED_BYTES && mayBatch();
        long header = Packet.messageHeader(Packet.EAGER, label, (int) length);
        try {
            if (!stream.offer(path, header, envelope, data, offset, (int) length, more)) {
                return false;
            }
        } catch (DataException e) {
            return false; // The queued send meets it again, and fails.
        }
        stream.spendCredit(length);
        messages++;
        bytes += length;
        return true;
    }

    /** Ends the nonblocking send that {@link #tryEager} has just sent. It can still be cancelled. */
    public void endEager(Operation operation) {
        Operations.begin(operation);
        Operations.setHandle(operation, this, messages - 1);
        completions.publish(operation, null);
    }

    private boolean mayBatch() {
        if (burstPoll != poller.polls()) {
            burstPoll = poller.polls();
            burst = 0;
        }
        if (burst < UNBATCHED_SENDS) {
            burst++;
            return false;
        }
        poller.onPacketHeld();
        return true;
    }

    /** Queues a send, and sends what can go now. */
    @DontInline
    public void start(
            Operation operation, long label, long envelope, Data data, long offset, long length, boolean synchronous) {
        if (queued.isEmpty() && length <= Device.BUFFERED_BYTES && !stream.hasCredit(length)) {
            poller.poll(); // Credit may have come.
        }
        Send send = newSend(operation);
        send.setBytes(data, offset, length);
        send.label = label;
        send.envelope = envelope;
        send.synchronous = synchronous;
        send.sent = 0;
        DeviceException failure = peer.failure();
        if (failure != null) {
            end(send, failure);
            return;
        }
        queued.add(send.node);
        peer.activate();
        stream.block();
        poller.runTasks();
    }

    private Send newSend(Operation operation) {
        Send spare = pool.take();
        Send send = spare != null ? spare : new Send(this);
        send.outbox = this;
        send.begin(operation);
        return send;
    }

    /** Sends what is queued, on the open path, and tells whether all of it has gone. */
    @DontInline
    public boolean flush(Path path) {
        while (stream.flush(path)) {
            Send oldest = queued.first();
            if (oldest == null) {
                stream.setClear();
                return true;
            }
            boolean announced = oldest.id() < 0 && mustAnnounce(oldest, path);
            if (!(announced ? announce(oldest, path) : push(oldest, path))) {
                return false;
            }
            poller.countWork();
        }
        return false;
    }

    private boolean mustAnnounce(Send send, Path path) {
        // A synchronous send is one packet or a rendezvous, so that it can always be cancelled.
        long limit = send.synchronous ? path.pieceBytes(0) : Device.BUFFERED_BYTES;
        return send.length() > limit || rendezvous.prefers(send, path) || !stream.admits(path, send.length());
    }

    /** Puts the next packet of an eager message into the stream. */
    @DontInline
    private boolean push(Send send, Path path) {
        int piece = (int) Math.min(send.length() - send.sent, path.pieceBytes(send.length()));
        int type = send.id() >= 0 ? Packet.MORE : send.synchronous ? Packet.SYNC : Packet.EAGER;
        long header = Packet.messageHeader(type, send.label, (int) send.length());
        boolean last = send.sent + piece == send.length();
        try {
            if (!stream.offer(path, header, send.envelope, send.data(), send.offset() + send.sent, piece, !last)) {
                return false;
            }
        } catch (DataException e) {
            queued.remove(send.node);
            abort(send, e);
            return true;
        }
        if (send.id() < 0) {
            stream.spendCredit(send.length());
            number(send);
        }
        send.sent += piece;
        if (last) {
            queued.remove(send.node);
            if (send.synchronous) {
                expectAck(send);
            } else {
                end(send, null);
            }
        }
        return true;
    }

    @DontInline
    private boolean announce(Send send, Path path) {
        Words words = path.newPayload();
        int flags = rendezvous.describe(send, path, words);
        flags |= !send.synchronous && send.length() <= Device.BUFFERED_BYTES ? Packet.RTS_FETCHABLE : 0;
        long header = Packet.messageHeader(Packet.RTS, send.label, flags);
        if (!stream.offer(path, header, send.envelope, words.data(), 0, words.bytes(), false)) {
            return false;
        }
        queued.remove(send.node);
        number(send);
        expectAck(send);
        return true;
    }

    private void number(Send send) {
        send.setId(messages++);
        bytes += send.length();
    }

    private void expectAck(Send send) {
        send.awaitsAck = true;
        unanswered.add(send.node, send.id(), 0);
    }

    /** Fails a send whose buffer is gone, and tells the receiver if it knows of the message. */
    void abort(Send send, DataException cause) {
        if (send.id() >= 0) {
            stream.send(Packet.ABORT, 0, send.id());
        }
        end(send, Payloads.failureOf(cause));
    }

    @DontInline
    public void onClearToSend(Path path, long id, int mode, Words words) {
        Send send = unanswered.first(id, 0);
        if (send != null) { // Otherwise it was aborted.
            rendezvous.onClearToSend(send, path, mode, words);
        }
    }

    @DontInline
    public void onAck(long id, int result) {
        Send send = unanswered.first(id, 0);
        if (send == null) {
            return; // It was aborted, or refused while a cancel was on its way.
        }
        if ((result == Packet.ACK_TAKEN && !send.awaitsCancel)
                || (result == Packet.ACK_NOT_CANCELLED && !send.awaitsAck)) {
            end(send, null);
        } else if (result == Packet.ACK_TAKEN) {
            send.awaitsAck = false;
        } else if (result == Packet.ACK_NOT_CANCELLED) {
            send.awaitsCancel = false;
        } else if (result == Packet.ACK_CANCELLED) {
            endCancelled(send);
        } else {
            end(send, refusal(result));
        }
    }

    private DeviceException refusal(int result) {
        if (result == Packet.ACK_STRANDED) {
            String text = peer + " has called Finalize without receiving the message that this call sends";
            return new DeviceException(DeviceException.Kind.CLOSED, text);
        }
        DeviceException.Kind kind = DeviceException.Kind.values()[result - Packet.ACK_REFUSED];
        return new DeviceException(kind, peer + " refused the message: its communicator has been revoked");
    }

    void cancel(Send send) {
        if (send.id() < 0) {
            queued.remove(send.node);
            endCancelled(send);
        } else {
            askToCancel(send, Packet.CANCEL_UNMATCHED);
        }
    }

    void askToCancel(Send send, int scope) {
        if (send.awaitsAck && !send.awaitsCancel) {
            send.awaitsCancel = true;
            stream.send(Packet.CANCEL, scope, send.id());
        }
    }

    /** Reopens a send that has ended, since its message may still be unmatched. */
    public void cancelEnded(Operation operation, long id) {
        if (peer.failure() == null) {
            Send send = newSend(operation);
            send.setId(id);
            send.awaitsCancel = true;
            unanswered.add(send.node, id, 0);
            stream.send(Packet.CANCEL, Packet.CANCEL_UNMATCHED, id);
        }
    }

    /** Fails the sends that await an ACK. */
    public void failUnanswered(DeviceException failure) {
        for (Send send : unanswered.toList()) {
            end(send, failure);
        }
    }

    /** Fails every send. */
    public void failAll(DeviceException failure) {
        failUnanswered(failure);
        for (Send send; (send = queued.first()) != null; ) {
            queued.remove(send.node);
            end(send, failure);
        }
    }

    private void endCancelled(Send send) {
        Operations.setCancelled(send.operation(), true);
        end(send, null);
    }

    /** Ends a send that is not queued. */
    @DontInline
    private void end(Send send, @Nullable DeviceException failure) {
        if (send.awaitsAck || send.awaitsCancel) {
            unanswered.remove(send.node);
            send.awaitsAck = false;
            send.awaitsCancel = false;
        }
        rendezvous.stop(send);
        boolean cancellable = failure == null && !Operations.isCancelled(send.operation());
        completions.end(send, failure, cancellable ? this : null, send.id());
        send.setBytes(Data.EMPTY, 0, 0);
        pool.give(send);
    }
}
