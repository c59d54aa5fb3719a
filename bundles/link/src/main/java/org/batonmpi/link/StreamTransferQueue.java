package org.batonmpi.link;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** The large payloads under way in one direction of a TCP link, oldest first. */
final class StreamTransferQueue {
    /** The most bytes of a buffer that one view covers. */
    private static final long VIEW_BYTES = 1 << 30;

    /** One payload, and how much of it is left. */
    static final class StreamTransfer {
        long id;
        Data data = Data.EMPTY;
        long offset;
        long leftBytes;

        /** Tells whether the kernel can copy to and from the buffer itself. */
        boolean isNative() {
            MemorySegment segment = data.segment();
            return segment != null && segment.isNative();
        }

        void advance(long bytes) {
            offset += bytes;
            leftBytes -= bytes;
        }
    }

    private final ArrayDeque<StreamTransfer> active = new ArrayDeque<>();
    private final ArrayDeque<StreamTransfer> spare = new ArrayDeque<>();
    // The last view is kept, so that a program that reuses its buffer causes no allocation.
    private @Nullable ByteBuffer view;
    private @Nullable Data viewed;
    private long viewOffset;

    void add(long id, Data data, long offset, long length) {
        StreamTransfer transfer = spare.isEmpty() ? new StreamTransfer() : spare.pop();
        transfer.id = id;
        transfer.data = data;
        transfer.offset = offset;
        transfer.leftBytes = length;
        active.add(transfer);
    }

    @Nullable
    StreamTransfer oldest() {
        return active.peek();
    }

    /** Finds a transfer. Payloads nearly always come in the order in which they were asked for. */
    @Nullable
    StreamTransfer find(long id) {
        StreamTransfer oldest = active.peek();
        if (oldest != null && oldest.id == id) {
            return oldest;
        }
        for (StreamTransfer transfer : active) {
            if (transfer.id == id) {
                return transfer;
            }
        }
        return null;
    }

    void remove(StreamTransfer transfer) {
        active.remove(transfer);
        transfer.data = Data.EMPTY;
        spare.push(transfer);
    }

    /** Returns the next bytes of a native transfer, in the form that a channel takes. */
    ByteBuffer view(StreamTransfer transfer, int length) {
        MemorySegment segment = Objects.requireNonNull(transfer.data.segment());
        long offset = transfer.offset;
        if (view == null
                || transfer.data != viewed
                || offset < viewOffset
                || offset + length > viewOffset + view.capacity()) {
            viewed = transfer.data;
            viewOffset = segment.byteSize() <= VIEW_BYTES ? 0 : offset;
            view = segment.asSlice(viewOffset, Math.min(VIEW_BYTES, segment.byteSize() - viewOffset))
                    .asByteBuffer();
        }
        int start = (int) (offset - viewOffset);
        return view.limit(start + length).position(start);
    }

    /** Lets the buffer that was last viewed be collected. */
    void dropView() {
        view = null;
        viewed = null;
    }

    void clear() {
        active.clear();
        dropView();
    }
}
