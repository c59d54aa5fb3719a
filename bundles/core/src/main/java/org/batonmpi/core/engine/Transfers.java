package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.batonmpi.core.match.KeyIndex;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.netmod.Lmt;
import org.jspecify.annotations.Nullable;

/** The receiver's side of rendezvous: asks for payloads, piece by piece, and fetches unmatched ones within budget. */
final class Transfers {
    /** The most that moves outside the stream at once. It bounds how long a swap waits, and what a break wastes. */
    private static final long PIECE_BYTES = 8 << 20;

    private final Engine engine;
    private final Pool<Transfer> pool = new Pool<>(4096);
    /** A queue, under one key, that can lose any entry in constant time. */
    private final KeyIndex<Transfer> fetchable = new KeyIndex<>();

    long directBytes;
    long netmodBytes;
    long restarts;

    Transfers(Engine engine) {
        this.engine = engine;
    }

    /** Tells whether data is contiguous, in memory that cannot be closed. */
    static boolean isFixed(Data data) {
        MemorySegment segment = data.segment();
        return data.isStable() || (segment != null && !segment.isNative());
    }

    void announce(Message message, int flags, Words words) {
        Packet.require((flags & Packet.RTS_FETCHABLE) == 0 || message.length <= Device.BUFFERED_BYTES, "a bad RTS");
        Transfer transfer = pool.take();
        if (transfer == null) {
            transfer = new Transfer(message);
        }
        transfer.message = message;
        transfer.flags = flags;
        transfer.stage = Transfer.Stage.ANNOUNCED;
        transfer.senderDenied = false;
        if (transfer.has(Packet.RTS_SHARED)) {
            transfer.origin.read(words, 1);
        }
        if (transfer.has(Packet.RTS_FETCHABLE)) {
            fetchable.add(transfer.node, 0, 0);
        }
        message.transfer = transfer;
    }

    boolean canFetch() {
        return !fetchable.isEmpty() && engine.inbox.budget.hasRoom();
    }

    /** Takes in announced standard sends, so that their senders need no posted receive. */
    void fetch() {
        while (canFetch()) {
            Transfer transfer = Objects.requireNonNull(fetchable.first(0, 0));
            transfer.message.buffer = engine.inbox.budget.take(transfer.message.length);
            start(transfer);
            engine.work++;
        }
    }

    /** Begins to move a payload that has somewhere to go. */
    void start(Transfer transfer) {
        if (transfer.has(Packet.RTS_FETCHABLE)) {
            fetchable.remove(transfer.node);
        }
        transfer.stage = Transfer.Stage.UNASKED;
        transfer.message.vc.transfers.add(transfer.node, transfer.message.id, 0);
        next(transfer);
    }

    private void next(Transfer transfer) {
        Message message = transfer.message;
        Vc vc = message.vc;
        if (message.received < message.wanted()) {
            transfer.stage = Transfer.Stage.UNASKED;
            vc.unasked.add(transfer);
            vc.attend();
            return;
        }
        transfer.stage = Transfer.Stage.PACKETS; // In no queue.
        forget(message);
        vc.tell(Packet.ACK, Packet.ACK_TAKEN, message.id);
        engine.inbox.onWhole(message);
    }

    /** Drops a message's transfer, if it has one. No netmod may still be moving it. */
    void forget(Message message) {
        Transfer transfer = message.transfer;
        if (transfer == null) {
            return;
        }
        message.transfer = null;
        if (transfer.stage != Transfer.Stage.ANNOUNCED) {
            halt(transfer);
            message.vc.transfers.remove(transfer.node);
        } else if (transfer.has(Packet.RTS_FETCHABLE)) {
            fetchable.remove(transfer.node);
        }
        pool.give(transfer);
    }

    /** Abandons the piece under way. */
    private static void halt(Transfer transfer) {
        Vc vc = transfer.message.vc;
        switch (transfer.stage) {
            case UNASKED -> vc.unasked.remove(transfer);
            case PULLING, SPLIT -> vc.copying.remove(transfer);
            case NETMOD -> Objects.requireNonNull(transfer.pinned).moving.remove(transfer.netmodNode);
            case ANNOUNCED, PACKETS -> {}
        }
        unpin(transfer);
    }

    private static void unpin(Transfer transfer) {
        Path path = transfer.pinned;
        transfer.pinned = null;
        if (path != null && --path.pinned == 0 && path.draining) {
            path.vc.unsettle();
        }
    }

    /** Abandons the pieces that were moving beside a path that has closed. */
    void restart(Path path) {
        for (Transfer transfer : path.pinned == 0 ? List.<Transfer>of() : path.vc.transfers.toList()) {
            if (transfer.pinned == path) {
                restart(transfer);
            }
        }
    }

    private void restart(Transfer transfer) {
        halt(transfer);
        next(transfer);
        restarts++;
    }

    /** Asks again for what was asked for on the paths before the one that has just opened. */
    void restart(Vc vc) {
        for (Transfer transfer : vc.transfers.toList()) {
            if (transfer.stage == Transfer.Stage.PACKETS) {
                restart(transfer);
            }
        }
    }

    /** Asks for the pieces that are due, on the open path. */
    void ask(Vc vc, Path path) {
        while (!vc.unasked.isEmpty()) {
            Transfer transfer = vc.unasked.remove();
            Message message = transfer.message;
            Receive receive = message.buffer == null && message.failure == null ? message.receive : null;
            transfer.pieceEnd = Math.min(message.wanted(), message.received + PIECE_BYTES);
            if (path.sharesMemory
                    && transfer.has(Packet.RTS_SHARED)
                    && vc.memory.find(transfer.origin.owner, transfer.origin.key) != null) {
                askShared(transfer, path, receive);
            } else if (receive != null && suitsNetmod(transfer, path, receive.data)) {
                askNetmod(transfer, path, receive);
            } else {
                transfer.stage = Transfer.Stage.PACKETS;
                Words range = engine.outgoing.clear().add(message.received).add(message.wanted());
                path.tell(Packet.CTS, Packet.CTS_PACKETS, message.id, range);
            }
        }
    }

    private void askShared(Transfer transfer, Path path, @Nullable Receive receive) {
        Message message = transfer.message;
        SharedRegion region = receive == null || transfer.senderDenied ? null : receive.data.shared();
        message.vc.copying.add(transfer);
        if (receive == null || region == null) {
            transfer.stage = Transfer.Stage.PULLING;
            return;
        }
        // The leader takes the first half whichever way a message goes, so that memory which two ranks hand back and
        // forth stays in the cache of the core that copied it last.
        long middle = message.received + ((transfer.pieceEnd - message.received) / 2 & -64);
        boolean leader = message.vc.leader;
        transfer.copyFrom = leader ? message.received : middle;
        transfer.copyTo = leader ? middle : transfer.pieceEnd;
        transfer.senderDone = false;
        transfer.receiverDone = false;
        pin(transfer, Transfer.Stage.SPLIT, path);
        Words words = engine.outgoing.clear();
        words.add(leader ? middle : message.received).add(leader ? transfer.pieceEnd : middle);
        path.tell(Packet.CTS, Packet.CTS_DIRECT, message.id, words.add(region, receive.offset));
    }

    private static boolean suitsNetmod(Transfer transfer, Path path, Data data) {
        Lmt lmt = path.lmt;
        return lmt != null
                && transfer.pieceEnd - transfer.message.received >= lmt.thresholdBytes()
                && (lmt.needsNativeMemory()
                        ? transfer.has(Packet.RTS_NATIVE) && data.isStable()
                        : transfer.has(Packet.RTS_FIXED) && isFixed(data));
    }

    private void askNetmod(Transfer transfer, Path path, Receive receive) {
        long from = transfer.message.received;
        long id = path.transferIds++;
        pin(transfer, Transfer.Stage.NETMOD, path);
        path.moving.add(transfer.netmodNode, id, 0);
        try {
            long cookie = Objects.requireNonNull(path.lmt)
                    .receive(id, receive.data, receive.offset + from, transfer.pieceEnd - from);
            Words words = engine.outgoing
                    .clear()
                    .add(from)
                    .add(transfer.pieceEnd)
                    .add(id)
                    .add(cookie);
            path.tell(Packet.CTS, Packet.CTS_NETMOD, transfer.message.id, words);
        } catch (RuntimeException | LinkageError e) {
            path.onThrown(e);
        }
    }

    private static void pin(Transfer transfer, Transfer.Stage stage, Path path) {
        transfer.stage = stage;
        transfer.pinned = path;
        path.pinned++;
    }

    /** Copies some of what this side has to, and tells whether all of it is done. */
    boolean copy(Vc vc) {
        Transfer transfer = vc.copying.peek();
        if (transfer == null) {
            return true;
        }
        engine.work++;
        Message message = transfer.message;
        MemorySegment origin = vc.memory.find(transfer.origin.owner, transfer.origin.key);
        if (origin == null) {
            throw new IllegalStateException("its shared buffer can no longer be mapped");
        }
        if (transfer.stage == Transfer.Stage.PULLING) {
            long count = Math.min(message.wanted() - message.received, Serving.SLICE_BYTES);
            message.append(origin, transfer.origin.offset + message.received, count);
            directBytes += count;
            if (message.received == message.wanted()) {
                vc.copying.remove();
                next(transfer);
            }
        } else {
            long count = Math.min(transfer.copyTo - transfer.copyFrom, Serving.SLICE_BYTES);
            Receive receive = Objects.requireNonNull(message.receive);
            message.store(receive, transfer.copyFrom, origin, transfer.origin.offset + transfer.copyFrom, count);
            transfer.copyFrom += count;
            if (transfer.copyFrom == transfer.copyTo) {
                vc.copying.remove();
                transfer.receiverDone = true;
                endSplit(transfer);
            }
        }
        return vc.copying.isEmpty();
    }

    void onDone(Path path, long id, boolean succeeded) {
        Transfer transfer = path.vc.transfers.first(id, 0);
        if (transfer == null || transfer.stage != Transfer.Stage.SPLIT || transfer.senderDone) {
            throw new IllegalStateException("DONE names no transfer");
        }
        transfer.senderDone = true;
        transfer.senderDenied = !succeeded;
        endSplit(transfer);
    }

    private void endSplit(Transfer transfer) {
        if (transfer.senderDone && transfer.receiverDone) {
            if (!transfer.senderDenied) {
                directBytes += transfer.pieceEnd - transfer.message.received;
                transfer.message.received = transfer.pieceEnd;
            }
            unpin(transfer);
            next(transfer);
        }
    }

    void onData(Vc vc, long id, MemorySegment payload, long offset, int length) {
        Transfer transfer = vc.transfers.first(id, 0);
        if (transfer == null
                || transfer.stage != Transfer.Stage.PACKETS
                || length > transfer.message.wanted() - transfer.message.received) {
            throw new IllegalStateException("DATA was not asked for");
        }
        transfer.message.append(payload, offset, length);
        if (transfer.message.received == transfer.message.wanted()) {
            next(transfer);
        }
    }

    void onPayload(Path path, long id) {
        Transfer transfer = path.moving.first(id, 0);
        if (transfer == null) {
            path.onBroken("the netmod reported a payload that nobody asked for");
            return;
        }
        halt(transfer);
        netmodBytes += transfer.pieceEnd - transfer.message.received;
        transfer.message.received = transfer.pieceEnd;
        next(transfer);
    }
}
