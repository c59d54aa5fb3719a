package org.batonmpi.provider.software.fabric;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.software.match.MatchList;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** Matches the payloads that arrive on one channel, one after another, with the receives posted on it. */
final class PayloadMatcher {
    private static final long PEER = 0;

    private final MatchList<TaggedPayload> posted = new MatchList<>();
    private final MatchList<TaggedPayload> unexpected = new MatchList<>();
    private final ArrayDeque<TaggedPayload> complete = new ArrayDeque<>();
    private final ArrayDeque<TaggedPayload> free = new ArrayDeque<>();
    private @Nullable TaggedPayload arriving;

    void post(long tag, long ignoreBits, Data data, long offset, long capacity, long context) {
        TaggedPayload receive = make(tag, ignoreBits, data, offset, capacity);
        receive.context = context;
        TaggedPayload early = unexpected.take(PEER, tag, ignoreBits);
        if (early == null) {
            posted.append(receive);
            return;
        }
        receive.length = early.length;
        receive.append(Objects.requireNonNull(early.data.segment()), 0, early.arrived);
        if (early == arriving) {
            arriving = receive;
        } else {
            complete.addLast(receive);
        }
    }

    /** Starts the next payload. */
    void begin(long tag, long length) {
        TaggedPayload payload = posted.take(PEER, tag, 0);
        if (payload == null) {
            long[] memory = new long[Math.toIntExact(Math.ceilDiv(length, Long.BYTES))];
            payload = make(tag, 0, Data.of(MemorySegment.ofArray(memory)), 0, length);
            unexpected.append(payload);
        }
        payload.length = length;
        arriving = payload;
        append(MemorySegment.NULL, 0, 0);
    }

    /** Takes the next bytes of the payload that has begun. */
    void append(MemorySegment source, long offset, int bytes) {
        TaggedPayload payload = Objects.requireNonNull(arriving);
        payload.append(source, offset, bytes);
        if (payload.arrived == payload.length) {
            arriving = null;
            if (!payload.isLinked()) {
                complete.addLast(payload);
            }
        }
    }

    boolean hasCompletions() {
        return !complete.isEmpty();
    }

    /** Reports the receives that are complete, and returns how many. */
    int report(ChannelListener listener) {
        int count = complete.size();
        for (int i = 0; i < count; i++) {
            TaggedPayload receive = complete.removeFirst();
            receive.data = Data.EMPTY;
            free.addLast(receive);
            CompletionStatus status =
                    receive.length > receive.capacity ? CompletionStatus.TRUNCATED : CompletionStatus.OK;
            listener.onCompletion(receive.context, status, Math.min(receive.length, receive.capacity));
        }
        return count;
    }

    private TaggedPayload make(long tag, long ignoreBits, Data data, long offset, long capacity) {
        TaggedPayload payload = free.isEmpty() ? new TaggedPayload() : free.removeLast();
        payload.matchOn(PEER, tag, ignoreBits);
        payload.data = data;
        payload.offset = offset;
        payload.capacity = capacity;
        payload.arrived = 0;
        return payload;
    }
}
