package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.netmod.Lmt;

/** The sender's side of a rendezvous: supplies the pieces that the receiver asks for. */
final class Serving {
    /** The most bytes moved for one peer before the engine polls again. */
    static final int SLICE_BYTES = 512 << 10;

    private final Engine engine;

    Serving(Engine engine) {
        this.engine = engine;
    }

    void onClearToSend(Path path, long id, int mode, Words words) {
        Send send = path.vc.unanswered.first(id, 0);
        if (send == null) {
            return; // It was aborted.
        }
        long from = words.get(0);
        long to = words.get(1);
        Packet.require(0 <= from && from <= to && to <= send.length, "a CTS asks for bytes outside the message");
        Packet.require(mode == Packet.CTS_PACKETS || Transfers.isFixed(send.data), "a CTS has the wrong mode");
        stop(send);
        send.path = path;
        send.mode = mode;
        send.position = from;
        send.end = to;
        if (mode == Packet.CTS_NETMOD) {
            send.transfer = words.get(2);
            send.target.key = words.get(3);
        } else if (mode == Packet.CTS_DIRECT) {
            send.target.read(words, 2);
        }
        send.serving = true;
        path.vc.serving.add(send);
        path.vc.attend();
    }

    /** Forgets the piece last asked for. This may be inside a poll, where the netmod must not be called. */
    void stop(Send send) {
        Path path = send.path;
        if (path == null) {
            return;
        }
        send.path = null;
        if (send.serving) {
            send.serving = false;
            send.vc.serving.remove(send);
        } else if (send.mode == Packet.CTS_NETMOD) {
            path.release(send.transfer);
        }
    }

    /** Forgets the pieces asked for on a path that has closed. The receiver asks again on the next. */
    void stopAll(Path path) {
        for (Send send : path.vc.unanswered.toList()) {
            if (send.path == path) {
                stop(send);
            }
        }
    }

    /** Moves some of what has been asked for, and tells whether all of it is done. */
    boolean serve(Vc vc) {
        long budget = SLICE_BYTES;
        while (!vc.serving.isEmpty() && budget > 0) {
            Send send = vc.serving.element();
            Path path = Objects.requireNonNull(send.path);
            long before = send.position;
            if (path.broken != null || (send.mode == Packet.CTS_PACKETS && path.markerSent)) {
                stop(send); // The receiver asks again on the next path.
                continue;
            }
            if (send.mode == Packet.CTS_NETMOD) {
                handOver(send, path);
            } else if (send.mode == Packet.CTS_DIRECT) {
                copy(send, path);
            } else if (!push(send, path)) {
                return false;
            }
            engine.work++;
            budget -= send.position - before;
        }
        return vc.serving.isEmpty();
    }

    private boolean push(Send send, Path path) {
        int piece = (int) Math.min(send.end - send.position, path.pieceBytes(send.length));
        boolean last = send.position + piece == send.end;
        try {
            if (path != send.vc.open
                    || !path.trySend(Packet.DATA, send.id, send.data, send.offset + send.position, piece, !last)) {
                return false;
            }
        } catch (DataException e) {
            engine.sender.abort(send, e);
            return true;
        }
        send.position += piece;
        if (last) {
            served(send);
        }
        return true;
    }

    private void copy(Send send, Path path) {
        MemorySegment target = send.vc.memory.find(send.target.owner, send.target.key);
        if (target != null) {
            long count = Math.min(send.end - send.position, SLICE_BYTES);
            send.data.copyTo(send.offset + send.position, target, send.target.offset + send.position, count);
            send.position += count;
        }
        if (target == null || send.position == send.end) {
            path.tell(Packet.DONE, target == null ? 0 : 1, send.id);
            served(send);
        }
    }

    private void handOver(Send send, Path path) {
        served(send);
        try {
            long cookie = Objects.requireNonNull(path.lmt)
                    .send(
                            send.transfer,
                            send.target.key,
                            send.data,
                            send.offset + send.position,
                            send.end - send.position);
            if (cookie != Lmt.NO_COOKIE) {
                path.tell(
                        Packet.COOKIE, 0, send.transfer, engine.outgoing.clear().add(cookie));
            }
        } catch (RuntimeException | LinkageError e) {
            path.onThrown(e);
        }
    }

    private static void served(Send send) {
        send.serving = false;
        send.vc.serving.remove();
    }
}
