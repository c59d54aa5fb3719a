package org.batonmpi.netmod.portals4;

import java.util.ArrayDeque;
import org.batonmpi.netmod.portals4.rportals.QueuedOperation;
import org.batonmpi.netmod.portals4.rportals.SendQueue;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Receiver;

/**
 * Moves a connection's long payloads by get. The sender exposes a payload on its get portal and says so on the control
 * portal; the receiver then gets it. A payload larger than the interface's messages goes a piece at a time, each with
 * an entry of its own, since the reference library ignores the remote offset of a large get.
 *
 * <p>The notice is sent in place of a cookie because it can wait for a free entry. A get that came first would disable
 * the portal again and again.
 */
final class GetLmt implements Lmt {
    private static final long THRESHOLD_BYTES = 32 << 10;

    /** The {@link QueuedOperation#context} of a get that is not a payload's last. */
    private static final long MORE = 0;

    private static final long LAST = 1;

    private final PortalsEndpoint endpoint;
    private final PortalsConnection connection;
    private final LongTransferTable outgoing = new LongTransferTable();
    private final LongTransferTable incoming = new LongTransferTable();
    private final ArrayDeque<LongTransferTable.LongTransfer> unexposed = new ArrayDeque<>();
    private boolean waiting;
    private int nextKey;

    GetLmt(PortalsEndpoint endpoint, PortalsConnection connection) {
        this.endpoint = endpoint;
        this.connection = connection;
    }

    @Override
    public long thresholdBytes() {
        return THRESHOLD_BYTES;
    }

    @Override
    public boolean needsNativeMemory() {
        return endpoint.network.needsNativeMemory();
    }

    @Override
    public long receive(long transfer, Data data, long offset, long length) {
        incoming.add(transfer, data, offset, length);
        return 0;
    }

    @Override
    public long send(long transfer, long cookie, Data data, long offset, long length) {
        endpoint.sendCounters.fetched++;
        queue(outgoing.add(transfer, data, offset, length));
        return NO_COOKIE;
    }

    @Override
    public void release(long transfer) {
        LongTransferTable.LongTransfer sent = outgoing.find(transfer);
        if (sent != null) {
            if (sent.exposed) {
                endpoint.exposedEntries.withdraw(sent.handle);
            } else {
                unexposed.remove(sent);
            }
            outgoing.remove(sent);
        }
    }

    /** Takes a GET event. The piece that has been read gives up its entry, and the next is exposed. */
    void onFetched(PortalsEvent get) {
        LongTransferTable.LongTransfer sent = outgoing.find(get.userPointer);
        if (sent != null && sent.exposed) {
            endpoint.exposedEntries.withdraw(sent.handle);
            sent.exposed = false;
            sent.fetched += get.manipulatedLength;
            if (sent.fetched == sent.length) {
                outgoing.remove(sent);
            } else {
                queue(sent);
            }
        }
    }

    /** Exposes the payloads that wait, for as long as there are entries. */
    void resume() {
        waiting = false;
        while (!unexposed.isEmpty() && connection.peer.isOpen()) {
            LongTransferTable.LongTransfer transfer = unexposed.getFirst();
            long bits = PutLayout.noticeBits(PutLayout.EXPOSED, connection.peer.number(), nextKey);
            ReturnCode code =
                    endpoint.exposedEntries.expose(transfer, nextPiece(transfer), connection.targetId(), bits);
            if (code == ReturnCode.OK) {
                unexposed.removeFirst();
                connection.sendNotice(PutLayout.EXPOSED, nextKey++, transfer.id);
            } else if (code == ReturnCode.NO_SPACE) {
                waiting = true;
                endpoint.exposedEntries.await(this);
                return;
            } else {
                connection.peer.fail("PtlMEAppend returned " + code);
            }
        }
    }

    /** Gets a payload that the peer has exposed, and tells whether one was expected. */
    boolean onExposed(long id, int portalIndex, long matchBits) {
        LongTransferTable.LongTransfer transfer = incoming.find(id);
        if (transfer == null) {
            return false;
        }
        SendQueue sendQueue = connection.peer.sendQueue(PutLayout.GET);
        QueuedOperation get = sendQueue.prepare();
        get.isGet = true;
        get.address(transfer.data, transfer.offset + transfer.fetched, nextPiece(transfer));
        get.portalIndex = portalIndex;
        get.matchBits = matchBits;
        get.headerData = id;
        transfer.fetched += get.length;
        get.context = transfer.fetched == transfer.length ? LAST : MORE;
        if (get.context == LAST) {
            incoming.remove(transfer);
        }
        sendQueue.submit();
        return true;
    }

    /** Takes a get that has ended. Gets end in order, and one's header data, which does not travel, is its transfer. */
    void onDone(QueuedOperation get, Receiver receiver) {
        get.data = Data.EMPTY;
        if (get.context == LAST) {
            receiver.onPayload(get.headerData);
        }
    }

    void withdrawAll() {
        unexposed.clear();
        for (LongTransferTable.LongTransfer transfer : outgoing.list()) {
            release(transfer.id);
        }
    }

    private void queue(LongTransferTable.LongTransfer transfer) {
        unexposed.addLast(transfer);
        if (!waiting) {
            resume();
        }
    }

    private long nextPiece(LongTransferTable.LongTransfer transfer) {
        return Math.min(transfer.length - transfer.fetched, endpoint.maxMessageSize);
    }
}
