package org.batonmpi.provider.software.portals;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.OperationArguments;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** This process's puts and gets on one link, and their answers. */
final class Initiator {
    private final FrameSender sender;
    private final PrefixedData prefixed = new PrefixedData();
    private final MemorySegment lengthWord = MemorySegment.ofArray(new byte[Long.BYTES]);
    private final Data length = Data.of(lengthWord);
    private final UnansweredOperations puts = new UnansweredOperations();
    private final UnansweredOperations gets = new UnansweredOperations();

    /** The put that is going out in several frames. No other operation starts meanwhile. */
    private UnansweredOperations.@Nullable AwaitedAnswer streaming;

    Initiator(FrameSender sender) {
        this.sender = sender;
    }

    /** Returns the most bytes of a put that is one frame. */
    int maxWholePut() {
        return sender.maxPayload - Long.BYTES;
    }

    boolean tryPut(SoftwareQueue queue, OperationArguments put) {
        if (streaming != null) {
            return false;
        }
        boolean whole = put.length <= maxWholePut();
        if (whole) {
            prefixed.set(put.headerData, put.data, put.localOffset);
        } else {
            lengthWord.set(PortalsFrame.WORD, 0, put.length);
            prefixed.set(put.headerData, length, 0);
        }
        long word =
                PortalsFrame.word(whole ? PortalsFrame.PUT : PortalsFrame.PUT_START, put.portalIndex, put.remoteOffset);
        int bytes = Long.BYTES + (whole ? (int) put.length : Long.BYTES);
        if (!sender.trySend(word, put.matchBits, prefixed, 0, bytes, put.bundled)) {
            return false;
        }
        UnansweredOperations.AwaitedAnswer request = puts.add(queue, put);
        if (whole) {
            request.report(EventKind.SEND, FailureType.OK, put.length);
        } else {
            request.data = put.data;
            streaming = request;
            stream();
        }
        return true;
    }

    boolean tryGet(SoftwareQueue queue, OperationArguments get) {
        lengthWord.set(PortalsFrame.WORD, 0, get.length);
        long word = PortalsFrame.word(PortalsFrame.GET, get.portalIndex, get.remoteOffset);
        if (streaming != null || !sender.trySend(word, get.matchBits, length, 0, Long.BYTES, get.bundled)) {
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
            UnansweredOperations.AwaitedAnswer put = streaming;
            int bytes = (int) Math.min(put.length - put.moved, sender.maxPayload);
            if (!sender.trySend(PortalsFrame.PUT_DATA, 0, put.data, put.offset + put.moved, bytes, false)) {
                break;
            }
            put.moved += bytes;
            if (put.moved == put.length) {
                streaming = null;
                put.report(EventKind.SEND, FailureType.OK, put.length);
            }
        }
        return frames;
    }

    void onAcks(long count) {
        for (long i = 0; i < count; i++) {
            puts.answer(EventKind.ACK, FailureType.OK, puts.oldest().length);
        }
    }

    void onPutResult(FailureType failure, long bytes) {
        puts.answer(EventKind.ACK, failure, bytes);
    }

    void onReplyData(MemorySegment payload, long offset, int bytes) {
        UnansweredOperations.AwaitedAnswer get = gets.oldest();
        Objects.checkFromIndexSize(get.moved, bytes, get.length);
        get.data.copyFrom(get.offset + get.moved, payload, offset, bytes);
        get.moved += bytes;
    }

    void onReplyEnd(FailureType failure) {
        gets.answer(EventKind.REPLY, failure, gets.oldest().moved);
    }

    /** Fails what has not been answered. */
    void abandon() {
        while (!puts.isEmpty()) {
            puts.answer(puts.oldest() == streaming ? EventKind.SEND : EventKind.ACK, FailureType.UNDELIVERABLE, 0);
        }
        while (!gets.isEmpty()) {
            gets.answer(EventKind.REPLY, FailureType.UNDELIVERABLE, 0);
        }
        streaming = null;
    }
}
