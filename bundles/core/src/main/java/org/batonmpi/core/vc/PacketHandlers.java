package org.batonmpi.core.vc;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.batonmpi.core.lmt.RendezvousReceiver;
import org.batonmpi.core.message.Inbox;
import org.batonmpi.core.message.Outbox;
import org.batonmpi.core.path.Heartbeat;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.progress.Completions;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.route.Route;
import org.batonmpi.core.route.RouteListener;
import org.batonmpi.core.stream.InStream;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.core.wire.Words;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.MatchBits;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** The packet handlers of one path. They run inside a netmod's poll, so they only queue what has to be sent. */
final class PacketHandlers implements Receiver {
    /** The parts of a VC that packets are for. */
    record Parts(
            SharedParts shared,
            InStream in,
            OutStream out,
            Inbox inbox,
            Outbox outbox,
            RendezvousReceiver rendezvous,
            Route route,
            CloseProtocol closing) {}

    private final Path path;
    private final Heartbeat heartbeat;
    private final Parts parts;
    private final RouteListener owner;
    private final Gate gate;
    private final InStream in;
    private final Inbox inbox;

    /** The segment that the first payload came in, and a view of it that is quicker for a few words. */
    private @Nullable MemorySegment payloads;

    private @Nullable ByteBuffer payloadWords;

    PacketHandlers(Path path, Parts parts, RouteListener owner) {
        this.path = path;
        this.parts = parts;
        this.owner = owner;
        heartbeat = path.heartbeat();
        gate = parts.shared().progress().gate();
        in = parts.in();
        inbox = parts.inbox();
        if (path.peer().isSelf()) {
            // Its payloads may lie in the program's own buffers, which must not be kept.
            payloads = MemorySegment.NULL;
        }
    }

    @Override
    @DontInline
    public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
        if (path.isMuted() || gate.hasFailed()) {
            return false;
        }
        heartbeat.onHeard();
        try {
            if (Packet.type(header) != Packet.EAGER) {
                return dispatch(header, envelope, payload, offset, length);
            }
            count(header, length);
            ByteBuffer words = length != 0 ? wordsOf(payload) : null;
            return inbox.onEager(header, envelope, payload, words, offset, length);
        } catch (RuntimeException | Error e) {
            onThrown(e);
            return false;
        }
    }

    private void count(long header, int length) {
        Packet.require(path.acceptsStream(), "a stream packet is out of place");
        in.onPacket(header, length);
    }

    @DontInline
    private boolean dispatch(long header, long envelope, MemorySegment payload, long offset, int length) {
        Completions completions = parts.shared().progress().completions();
        int completed = completions.count();
        int argument = Packet.argument(header);
        if (Packet.isStream(header)) {
            count(header, length);
        }
        switch (Packet.type(header)) {
            case Packet.SYNC -> inbox.onEager(header, envelope, payload, null, offset, length);
            case Packet.MORE -> inbox.onMore(payload, offset, length);
            case Packet.RTS -> inbox.onAnnounced(header, envelope, read(payload, offset, length));
            case Packet.ACK -> parts.outbox().onAck(envelope, argument);
            case Packet.CANCEL -> inbox.onCancel(envelope, argument);
            case Packet.ABORT -> inbox.onAbort(envelope);
            case Packet.CLOSE -> parts.closing().onClose(argument != 0);
            case Packet.FINALIZE -> parts.closing().onFinalize();
            case Packet.STALLED -> parts.closing().onStalled();
            case Packet.HERE -> parts.route().onHere(path);
            case Packet.PROPOSE -> path.onProposed();
            case Packet.COMMIT -> parts.route().onCommit(path, (int) envelope);
            case Packet.READY -> parts.route().onReady(path, envelope, argument);
            case Packet.MARKER -> path.onMarker();
            case Packet.STATUS ->
                onStatus(envelope, read(payload, offset, length).get(0), argument != 0);
            case Packet.CTS -> parts.outbox().onClearToSend(path, envelope, argument, read(payload, offset, length));
            case Packet.DATA -> parts.rendezvous().onData(envelope, payload, offset, length);
            case Packet.COOKIE ->
                parts.rendezvous()
                        .onCookie(path, envelope, read(payload, offset, length).get(0));
            case Packet.DONE -> parts.rendezvous().onDone(envelope, argument != 0);
            default -> throw new IllegalStateException("unknown packet type " + Packet.type(header));
        }
        return completed == completions.count();
    }

    @DontInline
    private void onStatus(long position, long creditLimit, boolean wantsAnswer) {
        parts.out().onStatus(position, creditLimit);
        if (wantsAnswer) {
            in.demandReport();
        }
    }

    @DontInline
    private Words read(MemorySegment payload, long offset, int length) {
        return parts.shared().incoming().read(payload, offset, length);
    }

    @SuppressWarnings("MemorySegmentReferenceEquality") // An equal segment may have other bounds or another scope.
    private @Nullable ByteBuffer wordsOf(MemorySegment payload) {
        if (payloads == null) {
            payloads = payload;
            boolean fits = payload.isNative() && payload.byteSize() < 1 << 30;
            payloadWords = fits ? payload.asByteBuffer().order(ByteOrder.nativeOrder()) : null;
        }
        return payloads == payload ? payloadWords : null;
    }

    @Override
    public void onMatched(int number, long header, long envelope, int length) {
        if (path.isMuted() || gate.hasFailed()) {
            return;
        }
        heartbeat.onHeard();
        try {
            Packet.require(MatchBits.isWhole(header, length) && !inbox.hasPartial(), "part of a message landed");
            count(header, length);
            inbox.onLanded(parts.shared().matcher().offload().onLanded(path, number), header, envelope, length);
        } catch (RuntimeException | Error e) {
            onThrown(e);
        }
    }

    @Override
    public void onPayload(long transfer) {
        heartbeat.onHeard();
        try {
            if (!path.isBroken() && !gate.hasFailed()) {
                parts.rendezvous().onPayload(path, transfer);
            }
        } catch (RuntimeException | Error e) {
            gate.fail(e);
        }
    }

    @Override
    public void onBroken(String reason) {
        try {
            path.onBroken(reason);
        } catch (Error e) {
            gate.fail(e);
        }
    }

    /** An exception means that the packet made no sense. An error is this process's own, and no fault of the peer. */
    @DontInline
    private void onThrown(Throwable thrown) {
        try {
            if (thrown instanceof Error) {
                gate.fail(thrown);
                return;
            }
            String text =
                    path.peer() + " broke the protocol on " + path.transport().name() + ": " + thrown.getMessage();
            owner.giveUp(new DeviceException(DeviceException.Kind.OTHER, text, thrown));
            path.mute(text);
        } catch (Error e) {
            gate.fail(e);
        }
    }
}
