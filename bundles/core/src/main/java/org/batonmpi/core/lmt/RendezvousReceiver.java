package org.batonmpi.core.lmt;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batonmpi.core.memory.PeerMappings;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.path.PathLmt;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.core.util.KeyIndex;
import org.batonmpi.core.util.NodeQueue;
import org.batonmpi.core.util.Pool;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.core.wire.Words;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** The receiver's half of the rendezvous with one peer: asks for payloads piece by piece, and acknowledges them. */
public final class RendezvousReceiver {
    /** The most that moves outside the stream at once. It bounds how long a swap waits, and what a break wastes. */
    private static final long PIECE_BYTES = 8 << 20;

    private final PeerState peer;
    private final OutStream stream;
    private final PeerMappings mappings;
    private final Poller poller;
    private final LmtCounters counters;
    private final Pool<Transfer> pool = new Pool<>(256);
    private final KeyIndex<Transfer> byMessageId = new KeyIndex<>();
    private final NodeQueue<Transfer> unasked = new NodeQueue<>();
    private final NodeQueue<Transfer> copying = new NodeQueue<>();

    /** The pieces that netmods are moving, by transfer id and the path's epoch. */
    private final KeyIndex<Transfer> inNetmod = new KeyIndex<>();

    public RendezvousReceiver(
            PeerState peer, OutStream stream, PeerMappings mappings, Poller poller, LmtCounters counters) {
        this.peer = peer;
        this.stream = stream;
        this.mappings = mappings;
        this.poller = poller;
        this.counters = counters;
    }

    /** Tells whether no payload is on its way. */
    public boolean isIdle() {
        return byMessageId.isEmpty();
    }

    /** Returns the payload with this message id, if it is on its way. */
    public @Nullable IncomingPayload find(long id) {
        Transfer transfer = byMessageId.first(id, 0);
        return transfer == null ? null : transfer.payload;
    }

    /** Returns every payload that is on its way. */
    public List<IncomingPayload> payloads() {
        List<IncomingPayload> payloads = new ArrayList<>();
        for (Transfer transfer : byMessageId.toList()) {
            payloads.add(transfer.payload);
        }
        return payloads;
    }

    /** Begins to move a payload that has a target. */
    @DontInline
    public void start(IncomingPayload payload) {
        Transfer spare = pool.take();
        Transfer transfer = spare != null ? spare : new Transfer(payload);
        transfer.payload = payload;
        transfer.senderDenied = false;
        payload.transfer = transfer;
        byMessageId.add(transfer.idNode, payload.id, 0);
        advance(transfer);
    }

    /** Drops a payload's transfer, if it has one. No netmod may still be moving it. */
    @DontInline
    public void stop(IncomingPayload payload) {
        Transfer transfer = payload.transfer;
        if (transfer != null) {
            payload.transfer = null;
            endPiece(transfer);
            byMessageId.remove(transfer.idNode);
            pool.give(transfer);
        }
    }

    /** Ends the piece under way, and goes on to the next or to the end. */
    @DontInline
    private void advance(Transfer transfer) {
        IncomingPayload payload = transfer.payload;
        endPiece(transfer);
        if (payload.received < payload.wanted()) {
            transfer.stage = Transfer.Stage.UNASKED;
            unasked.add(transfer.stageNode);
            peer.schedule();
        } else {
            stop(payload);
            stream.send(Packet.ACK, Packet.ACK_TAKEN, payload.id);
            payload.onTransferred();
        }
    }

    @DontInline
    private void endPiece(Transfer transfer) {
        switch (transfer.stage) {
            case UNASKED -> unasked.remove(transfer.stageNode);
            case PULLING, SPLIT -> copying.remove(transfer.stageNode);
            case NETMOD -> inNetmod.remove(transfer.stageNode);
            case PACKETS, AWAITING_HALF, IDLE -> {}
        }
        transfer.stage = Transfer.Stage.IDLE;
        if (transfer.pinned != null) {
            transfer.pinned.unpin();
            transfer.pinned = null;
        }
    }

    /** Abandons the pieces that were moving beside a path that has closed. */
    public void onClosed(Path path) {
        for (Transfer transfer : path.isPinned() ? byMessageId.toList() : List.<Transfer>of()) {
            if (transfer.pinned == path) {
                counters.restarts++;
                advance(transfer);
            }
        }
    }

    /** Asks again for what was asked for in packets on the paths before the one that has just opened. */
    public void onOpened() {
        for (Transfer transfer : byMessageId.toList()) {
            if (transfer.stage == Transfer.Stage.PACKETS) {
                counters.restarts++;
                advance(transfer);
            }
        }
    }

    /** Asks for the pieces that are due, on the open path. */
    @DontInline
    public void ask(Path path) {
        for (Transfer transfer; !path.isLeaving() && (transfer = unasked.first()) != null; ) {
            endPiece(transfer);
            IncomingPayload payload = transfer.payload;
            Data target = payload.exposable();
            PathLmt lmt = path.lmt();
            transfer.pieceEnd = Math.min(payload.wanted(), payload.received + PIECE_BYTES);
            if (path.sharesMemory() && payload.has(Packet.RTS_SHARED) && originFile(payload) != null) {
                askShared(transfer, path, target == null || transfer.senderDenied ? null : target.shared());
            } else if (target != null && lmt != null && suits(lmt, transfer, target)) {
                askNetmod(transfer, path, lmt, target);
            } else {
                transfer.stage = Transfer.Stage.PACKETS;
                Words range = path.newPayload().add(payload.received).add(payload.wanted());
                path.send(Packet.CTS, Packet.CTS_PACKETS, payload.id, range);
            }
        }
    }

    private @Nullable MemorySegment originFile(IncomingPayload payload) {
        return Objects.requireNonNull(payload.origin).fileIn(mappings);
    }

    private void askShared(Transfer transfer, Path path, @Nullable SharedRegion region) {
        IncomingPayload payload = transfer.payload;
        copying.add(transfer.stageNode);
        if (region == null) {
            transfer.stage = Transfer.Stage.PULLING;
            return;
        }
        // The leader takes the first half whichever way a message goes, so that memory which two ranks hand back and
        // forth stays in the cache of the core that copied it last.
        long middle = payload.received + ((transfer.pieceEnd - payload.received) / 2 & -64);
        boolean leader = peer.isLedFromHere();
        transfer.copyFrom = leader ? payload.received : middle;
        transfer.copyTo = leader ? middle : transfer.pieceEnd;
        transfer.senderDone = false;
        pin(transfer, Transfer.Stage.SPLIT, path);
        Words words = path.newPayload();
        words.add(leader ? middle : payload.received).add(leader ? transfer.pieceEnd : middle);
        path.send(Packet.CTS, Packet.CTS_DIRECT, payload.id, words.add(region, payload.targetOffset()));
    }

    private static boolean suits(PathLmt lmt, Transfer transfer, Data target) {
        IncomingPayload payload = transfer.payload;
        return transfer.pieceEnd - payload.received >= lmt.thresholdBytes()
                && (lmt.needsNativeMemory()
                        ? payload.has(Packet.RTS_NATIVE) && target.isStable()
                        : payload.has(Packet.RTS_FIXED) && Payloads.isFixed(target));
    }

    private void askNetmod(Transfer transfer, Path path, PathLmt lmt, Data target) {
        IncomingPayload payload = transfer.payload;
        long from = payload.received;
        long id = lmt.newTransferId();
        pin(transfer, Transfer.Stage.NETMOD, path);
        inNetmod.add(transfer.stageNode, id, path.epoch());
        long cookie = lmt.receive(id, target, payload.targetOffset() + from, transfer.pieceEnd - from);
        Words words = path.newPayload().add(from).add(transfer.pieceEnd).add(id).add(cookie);
        path.send(Packet.CTS, Packet.CTS_NETMOD, payload.id, words);
    }

    private static void pin(Transfer transfer, Transfer.Stage stage, Path path) {
        transfer.stage = stage;
        transfer.pinned = path;
        path.pin();
    }

    /** Copies some of what this side has to, and tells whether all of it is done. */
    @DontInline
    public boolean copy() {
        Transfer transfer = copying.first();
        if (transfer == null) {
            return true;
        }
        poller.countWork();
        IncomingPayload payload = transfer.payload;
        MemorySegment file = originFile(payload);
        if (file == null) {
            throw new IllegalStateException("its shared buffer can no longer be mapped");
        }
        long origin = Objects.requireNonNull(payload.origin).offset();
        if (transfer.stage == Transfer.Stage.PULLING) {
            long count = Math.min(payload.wanted() - payload.received, Payloads.SLICE_BYTES);
            payload.append(file, origin + payload.received, count);
            counters.directBytes += count;
            if (payload.received == payload.wanted()) {
                advance(transfer);
            }
        } else {
            long count = Math.min(transfer.copyTo - transfer.copyFrom, Payloads.SLICE_BYTES);
            payload.store(transfer.copyFrom, file, origin + transfer.copyFrom, count);
            transfer.copyFrom += count;
            if (transfer.copyFrom == transfer.copyTo) {
                copying.remove(transfer.stageNode);
                transfer.stage = Transfer.Stage.AWAITING_HALF;
                joinHalves(transfer);
            }
        }
        return copying.isEmpty();
    }

    public void onDone(long id, boolean succeeded) {
        Transfer transfer = byMessageId.first(id, 0);
        if (transfer == null
                || (transfer.stage != Transfer.Stage.SPLIT && transfer.stage != Transfer.Stage.AWAITING_HALF)
                || transfer.senderDone) {
            throw new IllegalStateException("DONE names no transfer");
        }
        transfer.senderDone = true;
        transfer.senderDenied = !succeeded;
        joinHalves(transfer);
    }

    private void joinHalves(Transfer transfer) {
        if (transfer.senderDone && transfer.stage == Transfer.Stage.AWAITING_HALF) {
            if (!transfer.senderDenied) {
                counters.directBytes += transfer.pieceEnd - transfer.payload.received;
                transfer.payload.received = transfer.pieceEnd;
            }
            advance(transfer);
        }
    }

    @DontInline
    public void onData(long id, MemorySegment bytes, long offset, int length) {
        Transfer transfer = byMessageId.first(id, 0);
        if (transfer == null
                || transfer.stage != Transfer.Stage.PACKETS
                || length > transfer.payload.wanted() - transfer.payload.received) {
            throw new IllegalStateException("DATA was not asked for");
        }
        transfer.payload.append(bytes, offset, length);
        if (transfer.payload.received == transfer.payload.wanted()) {
            advance(transfer);
        }
    }

    public void onCookie(Path path, long transferId, long cookie) {
        Packet.require(inNetmod.first(transferId, path.epoch()) != null, "COOKIE names no transfer");
        Objects.requireNonNull(path.lmt()).fetchLater(transferId, cookie);
    }

    /** See {@link Receiver#onPayload}. */
    public void onPayload(Path path, long transferId) {
        Transfer transfer = inNetmod.first(transferId, path.epoch());
        if (transfer == null) {
            path.onBroken("the netmod reported a payload that nobody asked for");
            return;
        }
        counters.netmodBytes += transfer.pieceEnd - transfer.payload.received;
        transfer.payload.received = transfer.pieceEnd;
        advance(transfer);
    }
}
