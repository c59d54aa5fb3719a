package org.batonmpi.netmod.portals4;

import java.lang.foreign.MemorySegment;
import org.batonmpi.netmod.portals4.rportals.Lane;
import org.batonmpi.netmod.portals4.rportals.Op;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.MatchBits;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Retention;

/**
 * Sends a connection's packets, by size. An empty one needs no memory. A short one is put from copy blocks. A medium
 * one is put in place, and copied while it travels, because a disabled portal may refuse it after the call has ended.
 * Long payloads are not packets: see {@link Payloads}.
 */
final class PacketSender implements Retention {
    static final int MAX_PAYLOAD = 32 << 10;

    private static final int MIN_PAYLOAD = 1024;
    private static final int MAX_SHORT = 256;

    final int maxPayload;

    private final CopyBlocks blocks = new CopyBlocks();
    private final Lane lane;
    private final int portalIndex;
    private final int remoteNumber;
    private final int maxInPlace;
    private final Tiers tiers;
    private final boolean offloads;
    private int sequence;

    /**
     * The puts that must be acknowledged before a message may land: those up to the last message that could not, which
     * it might overtake. The first put counts too, since its acknowledgement shows that the peer's core has started.
     */
    private int barrier = 1;

    PacketSender(
            Lane lane, int portalIndex, int remoteNumber, int maxInPlace, long maxPut, Tiers tiers, boolean offloads) {
        this.offloads = offloads;
        this.lane = lane;
        this.portalIndex = portalIndex;
        this.remoteNumber = remoteNumber;
        this.maxInPlace = maxInPlace;
        this.tiers = tiers;
        long best = maxInPlace > 0 ? Math.min(maxInPlace, maxPut) : maxPut;
        maxPayload = Math.clamp(best, MIN_PAYLOAD, MAX_PAYLOAD) & -64;
    }

    boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        long position = blocks.find(length);
        if (position == CopyBlocks.NONE || lane.size() == Wire.WINDOW) {
            return false;
        }
        long copyOffset = CopyBlocks.offsetOf(position);
        boolean inPlace = length > MAX_SHORT && length <= maxInPlace && cannotVanish(data);
        Op put = lane.prepare();
        if (inPlace) {
            put.address(data, offset, length);
            tiers.medium++;
        } else if (length > 0) {
            blocks.data.put((int) copyOffset, data, offset, length);
            put.address(blocks.data, copyOffset, length);
            tiers.copied++;
        } else {
            put.address(blocks.data, copyOffset, 0);
            tiers.empty++;
        }
        put.context = blocks.take(position, length);
        put.portalIndex = portalIndex;
        put.matchBits = Wire.packetBits(envelope);
        if (offloads) {
            offerToMatch(put, header, envelope, length);
        }
        put.remoteOffset = Wire.packetOffset(remoteNumber, sequence++, envelope);
        put.headerData = header;
        put.bundled = more;
        lane.submit();
        if (inPlace) {
            blocks.data.put((int) copyOffset, data, offset, length);
            put.address(blocks.data, copyOffset, length);
        }
        return true;
    }

    /** A put that the interface takes in pieces could not be withdrawn from, so only a short one may land. */
    private void offerToMatch(Op put, long header, long envelope, int length) {
        put.mayTruncate = barrier == 0 && length <= maxInPlace && MatchBits.canLand(header, envelope, length);
        if (put.mayTruncate) {
            put.matchBits = Wire.messageBits(MatchBits.ofMessage(header, envelope));
        } else if (MatchBits.beginsMessage(header)) {
            barrier = lane.size() + 1;
        }
    }

    void onDone(Op put) {
        barrier = Math.max(0, barrier - 1);
        blocks.freeUpTo(put.context);
    }

    @Override
    public void recover(PacketSink sink) {
        for (int i = 0; i < lane.size(); i++) {
            Op put = lane.get(i);
            long envelope = Wire.envelope(put.matchBits, put.remoteOffset);
            sink.onPacket(put.headerData, envelope, blocks.data.memory(), put.localOffset, (int) put.length);
        }
    }

    /** The copy must not fail once the packet has gone. */
    private static boolean cannotVanish(Data data) {
        MemorySegment segment = data.segment();
        return segment != null && (data.isStable() || !segment.isNative());
    }
}
