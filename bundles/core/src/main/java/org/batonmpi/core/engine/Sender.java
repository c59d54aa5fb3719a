package org.batonmpi.core.engine;

import java.util.Objects;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Puts messages into the streams, eagerly or by announcing them, and ends sends. */
final class Sender {
    /** From this size, copying once between shared buffers repays the round trip. */
    private static final int DIRECT_BYTES = 16 << 10;
    /** Nonblocking sends in a row, with no poll between, that go out at once. Later ones may be batched. */
    private static final int UNBATCHED_SENDS = 2;

    private static final int BATCHED_BYTES = 8 << 10;
    private static final Operation NONE = new Operation();

    private final Engine engine;
    private final Pool<Send> pool = new Pool<>(4096);

    Sender(Engine engine) {
        this.engine = engine;
    }

    /** Sends a small standard message, if nothing stands in its way. */
    boolean tryEager(
            Vc vc, int source, int signature, long envelope, Data data, long offset, long length, boolean blocking) {
        Path path = vc.clear;
        if (path == null || length > path.pieceBytes(0) || !vc.credit.covers(length)) {
            return false;
        }
        boolean more = !blocking && !path.sharesMemory && length <= BATCHED_BYTES && mayBatch(path);
        long header = Packet.sign(Packet.header(Packet.EAGER, source, (int) length), signature);
        try {
            if (!vc.out.offer(path, header, envelope, data, offset, (int) length, more)) {
                return false;
            }
        } catch (DataException e) {
            return false; // The queued send meets it again, and fails.
        }
        vc.credit.spend(length);
        vc.messagesSent++;
        vc.bytesSent += length;
        return true;
    }

    private boolean mayBatch(Path path) {
        if (path.burstPoll != engine.polls) {
            path.burstPoll = engine.polls;
            path.burst = 0;
        }
        if (path.burst < UNBATCHED_SENDS) {
            path.burst++;
            return false;
        }
        engine.held = true;
        return true;
    }

    /** Queues a send, and sends what can go now. */
    void start(
            Operation operation,
            Vc vc,
            int source,
            int signature,
            long envelope,
            Data data,
            long offset,
            long length,
            boolean synchronous) {
        DeviceException failure = vc.failure;
        if (failure != null) {
            Operations.setOwner(operation, null, 0);
            engine.completions.end(operation, failure);
            return;
        }
        Send send = take(vc, operation);
        send.data = data;
        send.offset = offset;
        send.length = length;
        send.envelope = envelope;
        send.source = source;
        send.signature = signature;
        send.synchronous = synchronous;
        if (vc.queued.isEmpty() && length <= Device.BUFFERED_BYTES && !vc.credit.covers(length)) {
            engine.poll(); // Credit may have come.
        }
        vc.queued.add(send);
        engine.router.activate(vc);
        vc.block();
        if (vc.failure != null) {
            failAll(vc, Objects.requireNonNull(vc.failure));
        }
        engine.serve();
    }

    private Send take(Vc vc, Operation operation) {
        Send send = pool.take();
        if (send == null) {
            send = new Send(vc, operation);
        }
        send.vc = vc;
        send.operation = operation;
        send.id = -1;
        send.position = 0;
        Operations.setOwner(operation, send, 0);
        return send;
    }

    /** Sends what is queued for the open path, and tells whether all of it has gone. */
    boolean flush(Vc vc, Path path) {
        while (vc.out.drain(path)) {
            if (!vc.control.isEmpty()) {
                if (!vc.out.offer(path, vc.control.header(0), vc.control.envelope(0), Data.EMPTY, 0, 0, false)) {
                    return false;
                }
                vc.control.removeFirst();
            } else if (vc.queued.isEmpty()) {
                vc.clear = path.broken == null ? path : null;
                return true;
            } else if (!push(vc.queued.element(), path)) {
                return false;
            }
            engine.work++;
        }
        return false;
    }

    /** Puts the next packet of the oldest queued send into the stream. */
    private boolean push(Send send, Path path) {
        if (send.id < 0 && mustAnnounce(send, path)) {
            return announce(send, path);
        }
        Vc vc = send.vc;
        int piece = (int) Math.min(send.length - send.position, path.pieceBytes(send.length));
        int type = send.id >= 0 ? Packet.MORE : send.synchronous ? Packet.SYNC : Packet.EAGER;
        long header = Packet.sign(Packet.header(type, send.source, (int) send.length), send.signature);
        boolean last = send.position + piece == send.length;
        try {
            if (!vc.out.offer(path, header, send.envelope, send.data, send.offset + send.position, piece, !last)) {
                return false;
            }
        } catch (DataException e) {
            vc.queued.remove();
            abort(send, e);
            return true;
        }
        if (send.id < 0) {
            vc.credit.spend(send.length);
            number(send);
        }
        send.position += piece;
        if (last) {
            vc.queued.remove();
            if (send.synchronous) {
                expectAck(send);
            } else {
                end(send, null);
            }
        }
        return true;
    }

    private static boolean mustAnnounce(Send send, Path path) {
        // A synchronous send is one packet or a rendezvous, so that it can always be cancelled.
        long limit = send.synchronous ? path.pieceBytes(0) : Device.BUFFERED_BYTES;
        return send.length > limit
                || !send.vc.credit.covers(send.length)
                || (send.length >= DIRECT_BYTES && isShared(send, path));
    }

    private static boolean isShared(Send send, Path path) {
        return path.sharesMemory && send.data.shared() != null && !send.vc.memory.isDenied();
    }

    private boolean announce(Send send, Path path) {
        Words words = engine.outgoing.clear().add(send.length);
        int flags = !send.synchronous && send.length <= Device.BUFFERED_BYTES ? Packet.RTS_FETCHABLE : 0;
        flags |= (Transfers.isFixed(send.data) ? Packet.RTS_FIXED : 0) | (send.data.isStable() ? Packet.RTS_NATIVE : 0);
        if (isShared(send, path)) {
            flags |= Packet.RTS_SHARED;
            words.add(Objects.requireNonNull(send.data.shared()), send.offset);
        }
        long header = Packet.sign(Packet.header(Packet.RTS, send.source, flags), send.signature);
        if (!send.vc.out.offer(path, header, send.envelope, words.data(), 0, words.bytes(), false)) {
            return false;
        }
        send.vc.queued.remove();
        number(send);
        expectAck(send);
        return true;
    }

    private static void number(Send send) {
        send.id = send.vc.messagesSent++;
        send.vc.bytesSent += send.length;
    }

    private static void expectAck(Send send) {
        send.awaitsAck = true;
        send.vc.unanswered.add(send.node, send.id, 0);
    }

    /** Fails a send whose buffer is gone, and tells the receiver if it knows of the message. */
    void abort(Send send, DataException cause) {
        if (send.id >= 0) {
            send.vc.tell(Packet.ABORT, 0, send.id);
        }
        end(send, Failures.ofBuffer(cause));
    }

    void onAck(Vc vc, long id, int result) {
        Send send = vc.unanswered.first(id, 0);
        if (send == null) {
            return; // It was aborted, or refused while a cancel was on its way.
        }
        if (result == Packet.ACK_CANCELLED) {
            Operations.setCancelled(send.operation, true);
            end(send, null);
        } else if (result >= Packet.ACK_REFUSED) {
            DeviceException.Kind kind = DeviceException.Kind.values()[result - Packet.ACK_REFUSED];
            end(send, new DeviceException(kind, vc + " refused the message: its communicator has been revoked"));
        } else if (result == Packet.ACK_TAKEN ? !send.awaitsCancel : !send.awaitsAck) {
            end(send, null);
        } else if (result == Packet.ACK_TAKEN) {
            send.awaitsAck = false;
        } else {
            send.awaitsCancel = false;
        }
    }

    void cancel(Send send) {
        if (send.id < 0) {
            send.vc.queued.remove(send);
            Operations.setCancelled(send.operation, true);
            end(send, null);
        } else if (send.awaitsAck && !send.awaitsCancel) {
            askToCancel(send);
        }
    }

    /** Reopens a send that has ended, since its message may still be unmatched. */
    void cancelEnded(Operation operation, Vc vc, long id) {
        if (vc.failure == null) {
            Operations.begin(operation);
            Send send = take(vc, operation);
            send.id = id;
            vc.unanswered.add(send.node, id, 0);
            askToCancel(send);
        }
    }

    private static void askToCancel(Send send) {
        send.awaitsCancel = true;
        send.vc.tell(Packet.CANCEL, 0, send.id);
    }

    void failUnanswered(Vc vc, DeviceException failure) {
        for (Send send : vc.unanswered.toList()) {
            end(send, failure);
        }
    }

    void failAll(Vc vc, DeviceException failure) {
        failUnanswered(vc, failure);
        while (!vc.queued.isEmpty()) {
            end(vc.queued.remove(), failure);
        }
    }

    /** Ends a send that is not queued. */
    private void end(Send send, @Nullable DeviceException failure) {
        Vc vc = send.vc;
        if (send.awaitsAck || send.awaitsCancel) {
            vc.unanswered.remove(send.node);
            send.awaitsAck = false;
            send.awaitsCancel = false;
        }
        engine.serving.stop(send);
        Operation operation = send.operation;
        boolean cancellable = failure == null && !Operations.isCancelled(operation);
        Operations.setOwner(operation, cancellable ? vc : null, send.id);
        send.operation = NONE;
        send.data = Data.EMPTY;
        pool.give(send);
        engine.completions.end(operation, failure);
    }
}
