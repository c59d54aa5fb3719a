package org.batonmpi.provider.software.portals;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import org.batonmpi.provider.portals.Failure;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** The peer's puts and gets on one link: matches them, moves their bytes and answers. */
final class Responder {
    private final SoftwareInterface network;
    private final Outlet outlet;
    private final long initiator;
    private final ArrayDeque<Message> gets = new ArrayDeque<>();
    private @Nullable Message longPut;

    Responder(SoftwareInterface network, Outlet outlet, long initiator) {
        this.network = network;
        this.outlet = outlet;
        this.initiator = initiator;
    }

    void onPut(long word, long matchBits, MemorySegment payload, long offset, int length) {
        int bytes = length - Long.BYTES;
        Message put = admit(false, word, matchBits, payload.get(Frame.WORD, offset), bytes);
        store(put, payload, offset + Long.BYTES, bytes);
        outlet.answer(put);
        finish(put, Failure.OK);
    }

    void onPutStart(long word, long matchBits, MemorySegment payload, long offset) {
        long bytes = payload.get(Frame.WORD, offset + Long.BYTES);
        longPut = admit(false, word, matchBits, payload.get(Frame.WORD, offset), bytes);
    }

    void onPutData(MemorySegment payload, long offset, int length) {
        Message put = Objects.requireNonNull(longPut, "bytes came without their put");
        store(put, payload, offset, length);
        if (put.moved >= put.requestedLength) {
            longPut = null;
            outlet.answer(put);
            finish(put, Failure.OK);
        }
    }

    void onGet(long word, long matchBits, MemorySegment payload, long offset) {
        gets.addLast(admit(true, word, matchBits, 0, payload.get(Frame.WORD, offset)));
    }

    boolean isReplying() {
        return !gets.isEmpty();
    }

    /** Sends more of the replies to gets, and returns the number of frames. */
    int reply() {
        int frames = 0;
        for (; !gets.isEmpty() && frames < SoftwareInterface.FRAMES_PER_TURN; frames++) {
            Message get = gets.getFirst();
            int bytes = (int) Math.min(get.length - get.moved, outlet.maxPayload);
            boolean last = get.moved + bytes == get.length;
            long word = last ? Frame.word(Frame.REPLY_END, get.failureCode(), 0) : Frame.REPLY_DATA;
            Data data = bytes == 0 ? Data.EMPTY : get.entry().data;
            if (!outlet.trySend(word, 0, data, bytes == 0 ? 0 : get.start + get.moved, bytes, false)) {
                break;
            }
            get.moved += bytes;
            if (last) {
                finish(gets.removeFirst(), Failure.OK);
            }
        }
        return frames;
    }

    /** Fails what is under way, so that it touches no entry again. */
    void abandon() {
        while (!gets.isEmpty()) {
            finish(gets.removeFirst(), Failure.UNDELIVERABLE);
        }
        if (longPut != null) {
            finish(longPut, Failure.UNDELIVERABLE);
            longPut = null;
        }
    }

    private Message admit(boolean isGet, long word, long matchBits, long headerData, long length) {
        if (length < 0) {
            throw new IllegalStateException("an operation has the length " + length);
        }
        Message message = network.resources.takeMessage();
        message.matchOn(initiator, matchBits, 0);
        message.isGet = isGet;
        message.portalIndex = Frame.portal(word);
        message.headerData = headerData;
        message.remoteOffset = Frame.offset(word);
        message.requestedLength = length;
        message.length = 0;
        message.moved = 0;
        message.landed = false;
        message.claimed = false;
        SoftwarePortal portal = network.portal(message.portalIndex);
        message.judge(portal == null ? Failure.DROPPED : portal.admit(message));
        return message;
    }

    /** Copies what the entry has room for, and skips the rest. */
    private static void store(Message put, MemorySegment payload, long offset, int length) {
        long bytes = Math.min(length, put.length - put.moved);
        if (bytes > 0) {
            put.entry().data.copyFrom(put.start + put.moved, payload, offset, bytes);
        }
        put.moved += length;
    }

    private void finish(Message message, Failure failure) {
        SoftwarePortal portal = network.portal(message.portalIndex);
        if (portal != null && message.isAccepted()) {
            portal.land(message, failure);
        } else {
            network.resources.recycle(message);
        }
    }
}
