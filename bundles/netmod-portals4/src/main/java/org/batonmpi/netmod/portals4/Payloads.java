package org.batonmpi.netmod.portals4;

import java.util.ArrayDeque;
import org.batonmpi.netmod.portals4.rportals.Lane;
import org.batonmpi.netmod.portals4.rportals.Op;
import org.batonmpi.provider.portals.Event;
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
final class Payloads implements Lmt {
    private static final long THRESHOLD_BYTES = 32 << 10;

    /** The {@link Op#context} of a get that is not a payload's last. */
    private static final long MORE = 0;

    private static final long LAST = 1;

    private final PortalsEndpoint endpoint;
    private final PortalsConnection connection;
    private final Transfers outgoing = new Transfers();
    private final Transfers incoming = new Transfers();
    private final ArrayDeque<Transfers.Transfer> unexposed = new ArrayDeque<>();
    private boolean waiting;
    private int nextKey;

    Payloads(PortalsEndpoint endpoint, PortalsConnection connection) {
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
        endpoint.tiers.fetched++;
        queue(outgoing.add(transfer, data, offset, length));
        return NO_COOKIE;
    }

    @Override
    public void release(long transfer) {
        Transfers.Transfer sent = outgoing.find(transfer);
        if (sent != null) {
            if (sent.exposed) {
                endpoint.exposures.withdraw(sent.handle);
            } else {
                unexposed.remove(sent);
            }
            outgoing.remove(sent);
        }
    }

    /** Takes a GET event. The piece that has been read gives up its entry, and the next is exposed. */
    void onFetched(Event get) {
        Transfers.Transfer sent = outgoing.find(get.userPointer);
        if (sent != null && sent.exposed) {
            endpoint.exposures.withdraw(sent.handle);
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
            Transfers.Transfer transfer = unexposed.getFirst();
            long bits = Wire.noticeBits(Wire.EXPOSED, connection.peer.number(), nextKey);
            ReturnCode code = endpoint.exposures.expose(transfer, nextPiece(transfer), connection.targetId(), bits);
            if (code == ReturnCode.OK) {
                unexposed.removeFirst();
                connection.sendNotice(Wire.EXPOSED, nextKey++, transfer.id);
            } else if (code == ReturnCode.NO_SPACE) {
                waiting = true;
                endpoint.exposures.await(this);
                return;
            } else {
                connection.peer.fail("PtlMEAppend returned " + code);
            }
        }
    }

    /** Gets a payload that the peer has exposed, and tells whether one was expected. */
    boolean onExposed(long id, int portalIndex, long matchBits) {
        Transfers.Transfer transfer = incoming.find(id);
        if (transfer == null) {
            return false;
        }
        Lane lane = connection.peer.lane(Wire.GET);
        Op get = lane.prepare();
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
        lane.submit();
        return true;
    }

    /** Takes a get that has ended. Gets end in order, and one's header data, which does not travel, is its transfer. */
    void onDone(Op get, Receiver receiver) {
        get.data = Data.EMPTY;
        if (get.context == LAST) {
            receiver.onPayload(get.headerData);
        }
    }

    void withdrawAll() {
        unexposed.clear();
        for (Transfers.Transfer transfer : outgoing.list()) {
            release(transfer.id);
        }
    }

    private void queue(Transfers.Transfer transfer) {
        unexposed.addLast(transfer);
        if (!waiting) {
            resume();
        }
    }

    private long nextPiece(Transfers.Transfer transfer) {
        return Math.min(transfer.length - transfer.fetched, endpoint.maxMessageSize);
    }
}
