package org.batonmpi.provider.software.portals;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.batonmpi.provider.portals.Command;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.Failure;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** This process's puts and gets on one link, and their answers. */
final class Initiator {
    private final Outlet outlet;
    private final Prefixed prefixed = new Prefixed();
    private final MemorySegment lengthWord = MemorySegment.ofArray(new byte[Long.BYTES]);
    private final Data length = Data.of(lengthWord);
    private final Unanswered puts = new Unanswered();
    private final Unanswered gets = new Unanswered();

    /** The put that is going out in several frames. No other operation starts meanwhile. */
    private Unanswered.@Nullable Request streaming;

    Initiator(Outlet outlet) {
        this.outlet = outlet;
    }

    /** Returns the most bytes of a put that is one frame. */
    int maxWholePut() {
        return outlet.maxPayload - Long.BYTES;
    }

    boolean tryPut(SoftwareQueue queue, Command put) {
        if (streaming != null) {
            return false;
        }
        boolean whole = put.length <= maxWholePut();
        if (whole) {
            prefixed.set(put.headerData, put.data, put.localOffset);
        } else {
            lengthWord.set(Frame.WORD, 0, put.length);
            prefixed.set(put.headerData, length, 0);
        }
        long word = Frame.word(whole ? Frame.PUT : Frame.PUT_START, put.portalIndex, put.remoteOffset);
        int bytes = Long.BYTES + (whole ? (int) put.length : Long.BYTES);
        if (!outlet.trySend(word, put.matchBits, prefixed, 0, bytes, put.bundled)) {
            return false;
        }
        Unanswered.Request request = puts.add(queue, put);
        if (whole) {
            request.report(EventKind.SEND, Failure.OK, put.length);
        } else {
            request.data = put.data;
            streaming = request;
            stream();
        }
        return true;
    }

    boolean tryGet(SoftwareQueue queue, Command get) {
        lengthWord.set(Frame.WORD, 0, get.length);
        long word = Frame.word(Frame.GET, get.portalIndex, get.remoteOffset);
        if (streaming != null || !outlet.trySend(word, get.matchBits, length, 0, Long.BYTES, get.bundled)) {
            return false;
        }
        gets.add(queue, get).data = get.data;
        return true;
    }

    boolean isStreaming() {
        return streaming != null;
    }

    /** Sends more of a long put, and returns the number of frames. */
    int stream() {
        int frames = 0;
        for (; streaming != null && frames < SoftwareInterface.FRAMES_PER_TURN; frames++) {
            Unanswered.Request put = streaming;
            int bytes = (int) Math.min(put.length - put.moved, outlet.maxPayload);
            if (!outlet.trySend(Frame.PUT_DATA, 0, put.data, put.offset + put.moved, bytes, false)) {
                break;
            }
            put.moved += bytes;
            if (put.moved == put.length) {
                streaming = null;
                put.report(EventKind.SEND, Failure.OK, put.length);
            }
        }
        return frames;
    }

    void onAcks(long count) {
        for (long i = 0; i < count; i++) {
            puts.answer(EventKind.ACK, Failure.OK, puts.oldest().length);
        }
    }

    void onVerdict(Failure failure, long bytes) {
        puts.answer(EventKind.ACK, failure, bytes);
    }

    void onReplyData(MemorySegment payload, long offset, int bytes) {
        Unanswered.Request get = gets.oldest();
        Objects.checkFromIndexSize(get.moved, bytes, get.length);
        get.data.copyFrom(get.offset + get.moved, payload, offset, bytes);
        get.moved += bytes;
    }

    void onReplyEnd(Failure failure) {
        gets.answer(EventKind.REPLY, failure, gets.oldest().moved);
    }

    /** Fails what has not been answered. */
    void abandon() {
        while (!puts.isEmpty()) {
            puts.answer(puts.oldest() == streaming ? EventKind.SEND : EventKind.ACK, Failure.UNDELIVERABLE, 0);
        }
        while (!gets.isEmpty()) {
            gets.answer(EventKind.REPLY, Failure.UNDELIVERABLE, 0);
        }
        streaming = null;
    }
}
