package org.batonmpi.provider.software.portals;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** The peer's puts and gets on one link: matches them, moves their bytes and answers. */
final class Responder {
    private final SoftwareInterface network;
    private final FrameSender sender;
    private final long initiator;
    private final ArrayDeque<IncomingOperation> gets = new ArrayDeque<>();
    private @Nullable IncomingOperation longPut;

    Responder(SoftwareInterface network, FrameSender sender, long initiator) {
        this.network = network;
        this.sender = sender;
        this.initiator = initiator;
    }

    void onPut(long word, long matchBits, MemorySegment payload, long offset, int length) {
        int bytes = length - Long.BYTES;
        IncomingOperation put = admit(false, word, matchBits, payload.get(PortalsFrame.WORD, offset), bytes);
        store(put, payload, offset + Long.BYTES, bytes);
        sender.answer(put);
        finish(put, FailureType.OK);
    }

    void onPutStart(long word, long matchBits, MemorySegment payload, long offset) {
        long bytes = payload.get(PortalsFrame.WORD, offset + Long.BYTES);
        longPut = admit(false, word, matchBits, payload.get(PortalsFrame.WORD, offset), bytes);
    }

    void onPutData(MemorySegment payload, long offset, int length) {
        IncomingOperation put = Objects.requireNonNull(longPut, "bytes came without their put");
        store(put, payload, offset, length);
        if (put.moved >= put.requestedLength) {
            longPut = null;
            sender.answer(put);
            finish(put, FailureType.OK);
        }
    }

    void onGet(long word, long matchBits, MemorySegment payload, long offset) {
        gets.addLast(admit(true, word, matchBits, 0, payload.get(PortalsFrame.WORD, offset)));
    }

    boolean isReplying() {
        return !gets.isEmpty();
    }

    /** Sends more of the replies to gets, and returns the number of frames. */
    int reply() {
        int frames = 0;
        for (; !gets.isEmpty() && frames < SoftwareInterface.FRAMES_PER_TURN; frames++) {
            IncomingOperation get = gets.getFirst();
            int bytes = (int) Math.min(get.length - get.moved, sender.maxPayload);
            boolean last = get.moved + bytes == get.length;
            long word =
                    last ? PortalsFrame.word(PortalsFrame.REPLY_END, get.failureCode(), 0) : PortalsFrame.REPLY_DATA;
            Data data = bytes == 0 ? Data.EMPTY : get.entry().data;
            if (!sender.trySend(word, 0, data, bytes == 0 ? 0 : get.start + get.moved, bytes, false)) {
                break;
            }
            get.moved += bytes;
            if (last) {
                finish(gets.removeFirst(), FailureType.OK);
            }
        }
        return frames;
    }

    /** Fails what is under way, so that it touches no entry again. */
    void abandon() {
        while (!gets.isEmpty()) {
            finish(gets.removeFirst(), FailureType.UNDELIVERABLE);
        }
        if (longPut != null) {
            finish(longPut, FailureType.UNDELIVERABLE);
            longPut = null;
        }
    }

    private IncomingOperation admit(boolean isGet, long word, long matchBits, long headerData, long length) {
        if (length < 0) {
            throw new IllegalStateException("an operation has the length " + length);
        }
        IncomingOperation message = network.resources.takeMessage();
        message.matchOn(initiator, matchBits, 0);
        message.isGet = isGet;
        message.portalIndex = PortalsFrame.portal(word);
        message.headerData = headerData;
        message.remoteOffset = PortalsFrame.offset(word);
        message.requestedLength = length;
        message.length = 0;
        message.moved = 0;
        message.landed = false;
        message.claimed = false;
        SoftwarePortal portal = network.portal(message.portalIndex);
        message.setOutcome(portal == null ? FailureType.DROPPED : portal.admit(message));
        return message;
    }

    /** Copies what the entry has room for, and skips the rest. */
    private static void store(IncomingOperation put, MemorySegment payload, long offset, int length) {
        long bytes = Math.min(length, put.length - put.moved);
        if (bytes > 0) {
            put.entry().data.copyFrom(put.start + put.moved, payload, offset, bytes);
        }
        put.moved += length;
    }

    private void finish(IncomingOperation message, FailureType failure) {
        SoftwarePortal portal = network.portal(message.portalIndex);
        if (portal != null && message.isAccepted()) {
            portal.land(message, failure);
        } else {
            network.resources.recycle(message);
        }
    }
}
