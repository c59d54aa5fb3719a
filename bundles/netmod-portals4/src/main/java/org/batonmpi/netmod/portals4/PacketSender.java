package org.batonmpi.netmod.portals4;

import java.lang.foreign.MemorySegment;
import org.batonmpi.netmod.portals4.rportals.QueuedOperation;
import org.batonmpi.netmod.portals4.rportals.SendQueue;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.MatchBits;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Retention;

/**
 * Sends a connection's packets, by size. An empty one needs no memory. A short one is put from copy blocks. A medium
 * one is put in place, and copied while it travels, because a disabled portal may refuse it after the call has ended.
 * Long payloads are not packets: see {@link GetLmt}.
 */
final class PacketSender implements Retention {
    static final int MAX_PAYLOAD = 32 << 10;

    private static final int MIN_PAYLOAD = 1024;
    private static final int MAX_SHORT = 256;

    final int maxPayload;

    private final CopyBlocks blocks = new CopyBlocks();
    private final SendQueue sendQueue;
    private final int portalIndex;
    private final int remoteNumber;
    private final int maxInPlace;
    private final SendCounters sendCounters;
    private final boolean offloads;
    private int sequence;

    /**
     * The puts that must be acknowledged before a message may land: those up to the last message that could not, which
     * it might overtake. The first put counts too, since its acknowledgement shows that the peer's core has started.
     */
    private int barrier = 1;

    PacketSender(
            SendQueue sendQueue,
            int portalIndex,
            int remoteNumber,
            int maxInPlace,
            long maxPut,
            SendCounters sendCounters,
            boolean offloads) {
        this.offloads = offloads;
        this.sendQueue = sendQueue;
        this.portalIndex = portalIndex;
        this.remoteNumber = remoteNumber;
        this.maxInPlace = maxInPlace;
        this.sendCounters = sendCounters;
        long best = maxInPlace > 0 ? Math.min(maxInPlace, maxPut) : maxPut;
        maxPayload = Math.clamp(best, MIN_PAYLOAD, MAX_PAYLOAD) & -64;
    }

    boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        long position = blocks.find(length);
        if (position == CopyBlocks.NONE || sendQueue.size() == PutLayout.WINDOW) {
            return false;
        }
        long copyOffset = CopyBlocks.offsetOf(position);
        boolean inPlace = length > MAX_SHORT && length <= maxInPlace && cannotVanish(data);
        QueuedOperation put = sendQueue.prepare();
        if (inPlace) {
            put.address(data, offset, length);
            sendCounters.medium++;
        } else if (length > 0) {
            blocks.data.put((int) copyOffset, data, offset, length);
            put.address(blocks.data, copyOffset, length);
            sendCounters.copied++;
        } else {
            put.address(blocks.data, copyOffset, 0);
            sendCounters.empty++;
        }
        put.context = blocks.take(position, length);
        put.portalIndex = portalIndex;
        put.matchBits = PutLayout.packetBits(envelope);
        if (offloads) {
            offerToMatch(put, header, envelope, length);
        }
        put.remoteOffset = PutLayout.packetOffset(remoteNumber, sequence++, envelope);
        put.headerData = header;
        put.bundled = more;
        sendQueue.submit();
        if (inPlace) {
            blocks.data.put((int) copyOffset, data, offset, length);
            put.address(blocks.data, copyOffset, length);
        }
        return true;
    }

    /** A put that the interface takes in pieces could not be withdrawn from, so only a short one may land. */
    private void offerToMatch(QueuedOperation put, long header, long envelope, int length) {
        put.mayTruncate = barrier == 0 && length <= maxInPlace && MatchBits.canLand(header, envelope, length);
        if (put.mayTruncate) {
            put.matchBits = PutLayout.messageBits(MatchBits.ofMessage(header, envelope));
        } else if (MatchBits.beginsMessage(header)) {
            barrier = sendQueue.size() + 1;
        }
    }

    void onDone(QueuedOperation put) {
        barrier = Math.max(0, barrier - 1);
        blocks.freeUpTo(put.context);
    }

    @Override
    public void recover(PacketSink sink) {
        for (int i = 0; i < sendQueue.size(); i++) {
            QueuedOperation put = sendQueue.get(i);
            long envelope = PutLayout.envelope(put.matchBits, put.remoteOffset);
            sink.onPacket(put.headerData, envelope, blocks.data.memory(), put.localOffset, (int) put.length);
        }
    }

    /** The copy must not fail once the packet has gone. */
    private static boolean cannotVanish(Data data) {
        MemorySegment segment = data.segment();
        return segment != null && (data.isStable() || !segment.isNative());
    }
}
