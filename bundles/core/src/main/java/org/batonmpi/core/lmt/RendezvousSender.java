package org.batonmpi.core.lmt;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.batonmpi.core.memory.PeerMappings;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.path.PathLmt;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.core.util.NodeQueue;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.core.wire.Words;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.netmod.Lmt;
import org.jspecify.annotations.Nullable;

/** The sender's half of the rendezvous with one peer: supplies the pieces that the receiver asks for. */
public final class RendezvousSender {
    /** From this size, copying once between shared buffers repays the round trip. */
    private static final int DIRECT_BYTES = 16 << 10;

    private final PeerState peer;
    private final OutStream stream;
    private final PeerMappings mappings;
    private final Poller poller;
    private final NodeQueue<OutgoingPayload> asked = new NodeQueue<>();

    /** Those whose piece a netmod holds. */
    private final NodeQueue<OutgoingPayload> exposed = new NodeQueue<>();

    public RendezvousSender(PeerState peer, OutStream stream, PeerMappings mappings, Poller poller) {
        this.peer = peer;
        this.stream = stream;
        this.mappings = mappings;
        this.poller = poller;
    }

    /** Tells whether a payload that could be sent eagerly is quicker to announce. */
    public boolean prefers(OutgoingPayload payload, Path path) {
        return payload.length() >= DIRECT_BYTES && regionOf(payload, path) != null;
    }

    private @Nullable SharedRegion regionOf(OutgoingPayload payload, Path path) {
        return path.sharesMemory() && !mappings.isDenied() ? payload.data().shared() : null;
    }

    /** Puts the payload of an RTS together, and returns the flags that describe the buffer. */
    public int describe(OutgoingPayload payload, Path path, Words words) {
        Data data = payload.data();
        SharedRegion region = regionOf(payload, path);
        words.add(payload.length());
        if (region != null) {
            words.add(region, payload.offset());
        }
        return (Payloads.isFixed(data) ? Packet.RTS_FIXED : 0)
                | (data.isStable() ? Packet.RTS_NATIVE : 0)
                | (region != null ? Packet.RTS_SHARED : 0);
    }

    public void onClearToSend(OutgoingPayload payload, Path path, int mode, Words words) {
        long from = words.get(0);
        long to = words.get(1);
        Packet.require(0 <= from && from <= to && to <= payload.length(), "a CTS asks for bytes outside the message");
        Packet.require(mode == Packet.CTS_PACKETS || Payloads.isFixed(payload.data()), "a CTS has the wrong mode");
        stop(payload);
        if (mode == Packet.CTS_NETMOD) {
            Packet.require(path.lmt() != null, "a CTS asks for what the netmod cannot do");
            payload.transfer = words.get(2);
            payload.cookie = words.get(3);
        } else if (mode == Packet.CTS_DIRECT) {
            payload.target = payload.target != null ? payload.target : new RemoteBuffer();
            payload.target.read(words, 2);
        } else {
            Packet.require(mode == Packet.CTS_PACKETS, "a CTS has an unknown mode");
        }
        payload.path = path;
        payload.mode = mode;
        payload.handedOver = false;
        payload.piecePosition = from;
        payload.pieceEnd = to;
        asked.add(payload.pieceNode());
        peer.schedule();
    }

    /** Forgets the piece last asked for. This may be inside a poll. */
    @DontInline
    public void stop(OutgoingPayload payload) {
        Path path = payload.path;
        if (path == null) {
            return;
        }
        payload.path = null;
        if (payload.handedOver) {
            exposed.remove(payload.pieceNode());
            Objects.requireNonNull(path.lmt()).releaseLater(payload.transfer);
        } else {
            asked.remove(payload.pieceNode());
        }
    }

    /** Forgets the pieces asked for on a path that has closed. The receiver asks again on the next. */
    public void onClosed(Path path) {
        for (NodeQueue<OutgoingPayload> queue : List.of(asked, exposed)) {
            for (OutgoingPayload payload : queue.toList()) {
                if (payload.path == path) {
                    stop(payload);
                }
            }
        }
    }

    /** Moves some of what has been asked for, and tells whether all of it is done. */
    @DontInline
    public boolean serve() {
        long budget = Payloads.SLICE_BYTES;
        for (OutgoingPayload payload; budget > 0 && (payload = asked.first()) != null; ) {
            Path path = Objects.requireNonNull(payload.path);
            long before = payload.piecePosition;
            if (path.isBroken() || (payload.mode == Packet.CTS_PACKETS && path.state() == Path.State.DRAINED)) {
                stop(payload); // The receiver asks again on the next path.
                continue;
            }
            if (payload.mode == Packet.CTS_NETMOD) {
                handOver(payload, path);
            } else if (payload.mode == Packet.CTS_DIRECT) {
                copy(payload, path);
            } else if (!push(payload, path)) {
                return false;
            }
            poller.countWork();
            budget -= payload.piecePosition - before;
        }
        return asked.isEmpty();
    }

    private boolean push(OutgoingPayload payload, Path path) {
        int piece = (int) Math.min(payload.pieceEnd - payload.piecePosition, path.pieceBytes(payload.length()));
        boolean last = payload.piecePosition + piece == payload.pieceEnd;
        long offset = payload.offset() + payload.piecePosition;
        try {
            if (path != stream.path()
                    || !path.trySend(Packet.DATA, payload.id(), payload.data(), offset, piece, !last)) {
                return false;
            }
        } catch (DataException e) {
            payload.onUnreadable(e);
            return true;
        }
        payload.piecePosition += piece;
        if (last) {
            stop(payload);
        }
        return true;
    }

    @DontInline
    private void copy(OutgoingPayload payload, Path path) {
        RemoteBuffer target = Objects.requireNonNull(payload.target);
        MemorySegment file = target.fileIn(mappings);
        if (file != null) {
            long position = payload.piecePosition;
            long count = Math.min(payload.pieceEnd - position, Payloads.SLICE_BYTES);
            payload.data().copyTo(payload.offset() + position, file, target.offset() + position, count);
            payload.piecePosition += count;
        }
        if (file == null || payload.piecePosition == payload.pieceEnd) {
            path.send(Packet.DONE, file == null ? 0 : 1, payload.id());
            stop(payload);
        }
    }

    @DontInline
    private void handOver(OutgoingPayload payload, Path path) {
        asked.remove(payload.pieceNode());
        exposed.add(payload.pieceNode());
        payload.handedOver = true;
        long offset = payload.offset() + payload.piecePosition;
        long count = payload.pieceEnd - payload.piecePosition;
        PathLmt lmt = Objects.requireNonNull(path.lmt());
        long cookie = lmt.send(payload.transfer, payload.cookie, payload.data(), offset, count);
        if (cookie != Lmt.NO_COOKIE) {
            path.send(Packet.COOKIE, 0, payload.transfer, path.newPayload().add(cookie));
        }
    }
}
