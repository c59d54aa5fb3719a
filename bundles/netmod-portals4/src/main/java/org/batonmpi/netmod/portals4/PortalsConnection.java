package org.batonmpi.netmod.portals4;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.batonmpi.netmod.portals4.rportals.PortalsPeer;
import org.batonmpi.netmod.portals4.rportals.QueuedOperation;
import org.batonmpi.netmod.portals4.rportals.SendQueue;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.TargetProcess;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Receiver;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/** One connection: its packets, its payloads, and how it starts and ends. */
final class PortalsConnection implements Connection, PortalsPeer.CompletionListener {
    final PortalsPeer peer;

    private final PortalsEndpoint endpoint;
    private final TargetProcess target;
    private final PortalsCard card;
    private final int remoteNumber;
    private final PacketSender sender;
    private final PacketReceiver packets = new PacketReceiver();
    private final GetLmt payloads;
    private @Nullable Receiver receiver;
    private @Nullable String failure;
    private boolean announced;
    private boolean ended;

    PortalsConnection(
            PortalsEndpoint endpoint, PortalsPeer peer, TargetProcess target, PortalsCard card, int remoteNumber) {
        this.endpoint = endpoint;
        this.peer = peer;
        this.target = target;
        this.card = card;
        this.remoteNumber = remoteNumber;
        sender = new PacketSender(
                peer.sendQueue(PutLayout.DATA),
                card.portals()[PutLayout.DATA],
                remoteNumber,
                target.maxVolatileSize(),
                endpoint.maxMessageSize,
                endpoint.sendCounters,
                endpoint.lent != null);
        payloads = new GetLmt(endpoint, this);
    }

    /** Lets traffic flow. Locked. */
    void open() {
        // Until the peer's core has started, its acknowledgements do not mean that the core has the packets.
        peer.sendQueue(PutLayout.DATA).hold(true);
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
        endpoint.defer(this);
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        return failure == null && sender.trySend(header, envelope, data, offset, length, more);
    }

    @Override
    public boolean isFlushed() {
        return peer.sendQueue(PutLayout.DATA).isDelivered();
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
    public void onDone(int rportal, QueuedOperation op) {
        if (rportal == PutLayout.DATA) {
            sender.onDone(op);
        } else if (rportal == PutLayout.GET) {
            payloads.onDone(op, Objects.requireNonNull(receiver));
        }
    }

    @Override
    public void onFailed(String reason) {
        if (failure == null) {
            failure = reason;
            endpoint.defer(this);
        }
    }

    long targetId() {
        return target.id();
    }

    /** Takes a PUT event of the data portal, and tells whether it made sense. */
    boolean onPacket(PortalsEvent put, MemorySegment overflow) {
        return PutLayout.isPacket(put.matchBits) && packets.onPut(put, overflow);
    }

    /** Takes a GET event of the get portal. */
    void onGet(PortalsEvent get) {
        payloads.onFetched(get);
    }

    /** Takes a PUT event of the control portal, and tells whether it made sense. */
    boolean onNotice(PortalsEvent put) {
        if (PutLayout.kind(put.matchBits) == PutLayout.STARTED) {
            peer.sendQueue(PutLayout.DATA).hold(false);
            return true;
        }
        long bits = PutLayout.noticeBits(PutLayout.EXPOSED, remoteNumber, PutLayout.key(put.matchBits));
        return PutLayout.kind(put.matchBits) == PutLayout.EXPOSED
                && payloads.onExposed(put.headerData, card.portals()[PutLayout.GET], bits);
    }

    void sendNotice(int kind, int key, long transfer) {
        SendQueue sendQueue = peer.sendQueue(PutLayout.CONTROL);
        QueuedOperation put = sendQueue.prepare();
        put.portalIndex = card.portals()[PutLayout.CONTROL];
        put.matchBits = PutLayout.noticeBits(kind, remoteNumber, key);
        put.headerData = transfer;
        sendQueue.submit();
    }

    /** Does what {@link #start} or a failure left for the end of a poll, when all that arrived has been taken. */
    void runDeferred() {
        Receiver started = receiver;
        if (started != null && !announced && !ended) {
            announced = true;
            packets.start(started);
            sendNotice(PutLayout.STARTED, 0, 0);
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
