package org.batonmpi.netmod.portals4;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.batonmpi.netmod.portals4.rportals.Lane;
import org.batonmpi.netmod.portals4.rportals.Op;
import org.batonmpi.netmod.portals4.rportals.Peer;
import org.batonmpi.provider.portals.Event;
import org.batonmpi.provider.portals.Target;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/** One connection: its packets, its payloads, and how it starts and ends. */
final class PortalsConnection implements Connection, Peer.Listener {
    final Peer peer;

    private final PortalsEndpoint endpoint;
    private final Target target;
    private final Card card;
    private final int remoteNumber;
    private final PacketSender sender;
    private final PacketReceiver packets = new PacketReceiver();
    private final Payloads payloads;
    private @Nullable Receiver receiver;
    private @Nullable String failure;
    private boolean announced;
    private boolean ended;

    PortalsConnection(PortalsEndpoint endpoint, Peer peer, Target target, Card card, int remoteNumber) {
        this.endpoint = endpoint;
        this.peer = peer;
        this.target = target;
        this.card = card;
        this.remoteNumber = remoteNumber;
        sender = new PacketSender(
                peer.lane(Wire.DATA),
                card.portals()[Wire.DATA],
                remoteNumber,
                target.maxVolatileSize(),
                endpoint.maxMessageSize,
                endpoint.tiers,
                endpoint.lent != null);
        payloads = new Payloads(endpoint, this);
    }

    /** Lets traffic flow. Locked. */
    void open() {
        // Until the peer's core has started, its acknowledgements do not mean that the core has the packets.
        peer.lane(Wire.DATA).hold(true);
        peer.open(target, remoteNumber, card.recoveryPortals(), this);
        target.open(this::onFailed);
    }

    @Override
    public String provider() {
        return target.description();
    }

    @Override
    public int maxPayload() {
        return sender.maxPayload;
    }

    @Override
    public void start(Receiver receiver) {
        this.receiver = receiver;
        endpoint.attendTo(this);
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        return failure == null && sender.trySend(header, envelope, data, offset, length, more);
    }

    @Override
    public boolean isFlushed() {
        return peer.lane(Wire.DATA).isDelivered();
    }

    /** An interface that acknowledges by itself may do so for a packet that the core never gets. */
    @Override
    public @Nullable Retention retention() {
        return endpoint.network.progressesManually() ? sender : null;
    }

    @Override
    public Lmt lmt() {
        return payloads;
    }

    @Override
    public @Nullable Offload offload() {
        return endpoint.lent;
    }

    @Override
    public void close() {
        ended = true;
        failure = "closed";
        fence();
    }

    @Override
    public void onDone(int channel, Op op) {
        if (channel == Wire.DATA) {
            sender.onDone(op);
        } else if (channel == Wire.GET) {
            payloads.onDone(op, Objects.requireNonNull(receiver));
        }
    }

    @Override
    public void onFailed(String reason) {
        if (failure == null) {
            failure = reason;
            endpoint.attendTo(this);
        }
    }

    long targetId() {
        return target.id();
    }

    /** Takes a PUT event of the data portal, and tells whether it made sense. */
    boolean onPacket(Event put, MemorySegment overflow) {
        return Wire.isPacket(put.matchBits) && packets.onPut(put, overflow);
    }

    /** Takes a GET event of the get portal. */
    void onGet(Event get) {
        payloads.onFetched(get);
    }

    /** Takes a PUT event of the control portal, and tells whether it made sense. */
    boolean onNotice(Event put) {
        if (Wire.kind(put.matchBits) == Wire.STARTED) {
            peer.lane(Wire.DATA).hold(false);
            return true;
        }
        long bits = Wire.noticeBits(Wire.EXPOSED, remoteNumber, Wire.key(put.matchBits));
        return Wire.kind(put.matchBits) == Wire.EXPOSED
                && payloads.onExposed(put.headerData, card.portals()[Wire.GET], bits);
    }

    void sendNotice(int kind, int key, long transfer) {
        Lane lane = peer.lane(Wire.CONTROL);
        Op put = lane.prepare();
        put.portalIndex = card.portals()[Wire.CONTROL];
        put.matchBits = Wire.noticeBits(kind, remoteNumber, key);
        put.headerData = transfer;
        lane.submit();
    }

    /** Does what {@link #start} or a failure left for the end of a poll, when all that arrived has been taken. */
    void attend() {
        Receiver started = receiver;
        if (started != null && !announced && !ended) {
            announced = true;
            packets.start(started);
            sendNotice(Wire.STARTED, 0, 0);
        }
        if (failure != null && !ended) {
            fence();
            if (started != null) {
                ended = true;
                started.onBroken(failure);
            }
        }
    }

    private void fence() {
        endpoint.rportals.remove(peer);
        target.close();
        payloads.withdrawAll();
    }
}
