package org.batonmpi.link;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.batonmpi.jit.DontInline;
import org.batonmpi.link.StreamTransferQueue.StreamTransfer;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** Reads a socket, delivers its packets, and puts large payloads in place. */
final class StreamReader {
    /** How much is read ahead while a payload is expected that the kernel could put in place itself. */
    private static final int PEEK_BYTES = 8 << 10;

    final StreamTransferQueue transfers = new StreamTransferQueue();

    private final SocketChannel socket;
    private final MemorySegment memory;
    private final ByteBuffer buffer;
    private final ByteBuffer heads;
    private int start;
    private int end;
    /** The transfer whose chunk has begun. */
    private @Nullable StreamTransfer current;

    private int chunkLeftBytes;
    private boolean interrupted;
    private boolean stopped;

    StreamReader(SocketChannel socket, Arena arena) {
        this.socket = socket;
        memory = arena.allocate(StreamFrame.BUFFER_BYTES, 64);
        buffer = memory.asByteBuffer();
        heads = StreamFrame.heads(memory);
    }

    /** Tells whether the last delivery stopped at the receiver's wish, with bytes left in the buffer. */
    boolean isInterrupted() {
        return interrupted;
    }

    /**
     * Reads once, and tells whether anything came.
     *
     * @throws IOException at the end of the stream
     */
    @DontInline
    boolean read() throws IOException {
        int count;
        if (current != null && start == end && current.isNative()) {
            count = readInto(transfers.view(current, chunkLeftBytes));
            current.advance(count);
            chunkLeftBytes -= count;
        } else {
            if (start == end || start > StreamFrame.BUFFER_BYTES - StreamFrame.packetBytes(StreamFrame.MAX_PAYLOAD)) {
                moveToFront();
            }
            StreamTransfer expected = transfers.oldest();
            boolean peeks = start == end && expected != null && expected.isNative();
            count = readInto(
                    buffer.limit(peeks ? PEEK_BYTES : StreamFrame.BUFFER_BYTES).position(end));
            end += count;
        }
        return count > 0;
    }

    /** Delivers the whole frames that have been read, and returns how many. */
    @DontInline
    int deliver(Receiver receiver) throws IOException {
        int count = 0;
        interrupted = false;
        while (!stopped) {
            if (current != null) {
                if (!continueChunk(current, receiver)) {
                    break;
                }
                count++;
                continue;
            }
            if (end - start < StreamFrame.HEAD_BYTES) {
                break;
            }
            int at = start;
            int length = heads.getInt(at);
            int kind = heads.getInt(at + StreamFrame.KIND);
            long first = heads.getLong(at + StreamFrame.FIRST);
            if (kind != StreamFrame.PACKET || length < 0 || length > StreamFrame.MAX_PAYLOAD) {
                beginChunk(kind, length, first);
                continue;
            }
            if (end - start < StreamFrame.packetBytes(length)) {
                break;
            }
            start += StreamFrame.packetBytes(length);
            count++;
            long envelope = heads.getLong(at + StreamFrame.SECOND);
            if (!receiver.onPacket(first, envelope, memory, (long) at + StreamFrame.HEAD_BYTES, length)) {
                interrupted = start < end;
                break;
            }
        }
        return count;
    }

    /** Touches no memory any more, even in the delivery that is under way. */
    void stop() {
        stopped = true;
        current = null;
        transfers.clear();
    }

    @DontInline
    private void beginChunk(int kind, int length, long id) throws IOException {
        StreamTransfer transfer = kind == StreamFrame.CHUNK ? transfers.find(id) : null;
        if (transfer == null || length < 0 || length > transfer.leftBytes) {
            throw new IOException("the peer sent a frame of kind " + kind + " and length " + length + " out of turn");
        }
        start += StreamFrame.HEAD_BYTES;
        current = transfer;
        chunkLeftBytes = length;
    }

    /** Tells whether the chunk has ended. */
    @DontInline
    private boolean continueChunk(StreamTransfer transfer, Receiver receiver) {
        int length = Math.min(chunkLeftBytes, end - start);
        if (length > 0) {
            transfer.data.copyFrom(transfer.offset, memory, start, length);
            transfer.advance(length);
            start += length;
            chunkLeftBytes -= length;
        }
        if (chunkLeftBytes > 0) {
            return false;
        }
        current = null;
        if ((start & 7) != 0) {
            // A chunk has no padding, and the payloads behind it must be aligned.
            moveToFront();
        }
        if (transfer.leftBytes == 0) {
            long id = transfer.id;
            transfers.remove(transfer);
            receiver.onPayload(id);
        }
        return true;
    }

    @DontInline
    private void moveToFront() {
        if (start < end) {
            heads.put(0, heads, start, end - start);
        }
        end -= start;
        start = 0;
    }

    @DontInline
    private int readInto(ByteBuffer target) throws IOException {
        int count = socket.read(target);
        if (count < 0) {
            throw new EOFException("the peer closed the connection");
        }
        return count;
    }
}
