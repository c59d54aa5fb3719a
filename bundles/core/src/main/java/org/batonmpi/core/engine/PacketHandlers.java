package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.batonmpi.spi.netmod.MatchBits;

/** The table of packet handlers. They run inside a netmod's poll, so they only queue what has to be sent. */
final class PacketHandlers {
    private final Engine engine;
    private final Words incoming = new Words();

    PacketHandlers(Engine engine) {
        this.engine = engine;
    }

    boolean onPacket(Path path, long header, long envelope, MemorySegment payload, long offset, int length) {
        // A path that is about to be fenced is still heard: its netmod counts whatever it gives here as delivered.
        if (path.deaf) {
            return true;
        }
        path.heard = true;
        int completed = engine.completions.count;
        try {
            if (Packet.isStream(header)) {
                count(path, header, length);
            }
            if (Packet.type(header) == Packet.EAGER) {
                if (engine.inbox.onEager(path, header, envelope, payload, offset, length)) {
                    return true;
                }
            } else {
                dispatch(path, header, envelope, payload, offset, length);
            }
        } catch (RuntimeException e) {
            engine.failures.onViolation(path, e);
        }
        // With no receive left, the next message would be copied aside just before the program asks for it.
        return completed == engine.completions.count;
    }

    void onMatched(Path path, int loan, long header, long envelope, int length) {
        if (path.deaf) {
            return;
        }
        path.heard = true;
        try {
            Packet.require(MatchBits.isWhole(header, length) && path.vc.partial == null, "part of a message landed");
            count(path, header, length);
            Receive receive = Objects.requireNonNull(engine.lending).onMatched(path, loan);
            engine.inbox.onLanded(path.vc, receive, header, envelope, length);
        } catch (RuntimeException e) {
            engine.failures.onViolation(path, e);
        }
    }

    private static void count(Path path, long header, int length) {
        Packet.require(path.readySent && !path.markerReceived, "a stream packet is out of place");
        Vc vc = path.vc;
        vc.received += Packet.weight(header, length);
        if (vc.credit.onPacket(length)) {
            vc.attend();
        }
    }

    private void dispatch(Path path, long header, long envelope, MemorySegment payload, long offset, int length) {
        Vc vc = path.vc;
        int argument = Packet.argument(header);
        switch (Packet.type(header)) {
            case Packet.SYNC -> engine.inbox.onEager(path, header, envelope, payload, offset, length);
            case Packet.MORE -> engine.inbox.onMore(vc, payload, offset, length);
            case Packet.RTS ->
                engine.inbox.onAnnounced(vc, header, envelope, incoming.read(path, payload, offset, length));
            case Packet.ACK -> engine.sender.onAck(vc, envelope, argument);
            case Packet.CANCEL -> engine.inbox.onCancel(vc, envelope);
            case Packet.ABORT -> engine.inbox.onAbort(vc, envelope);
            case Packet.CLOSE -> engine.closing.onClose(vc, argument != 0);
            case Packet.HERE -> engine.cutover.onHere(path);
            case Packet.PROPOSE -> engine.cutover.onPropose(path);
            case Packet.COMMIT -> engine.cutover.onCommit(path, (int) envelope);
            case Packet.READY -> engine.cutover.onReady(path, envelope, argument);
            case Packet.MARKER -> engine.cutover.onMarker(path);
            case Packet.STATUS -> {
                vc.out.acknowledge(envelope);
                vc.credit.onLimit(incoming.read(path, payload, offset, length).get(0));
            }
            case Packet.CTS ->
                engine.serving.onClearToSend(path, envelope, argument, incoming.read(path, payload, offset, length));
            case Packet.DATA -> engine.transfers.onData(vc, envelope, payload, offset, length);
            case Packet.COOKIE ->
                path.fetch(
                        envelope, incoming.read(path, payload, offset, length).get(0));
            case Packet.DONE -> engine.transfers.onDone(path, envelope, argument != 0);
            default -> throw new IllegalStateException("unknown packet type " + Packet.type(header));
        }
    }
}
