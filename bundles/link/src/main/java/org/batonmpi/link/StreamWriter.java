package org.batonmpi.link;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.batonmpi.jit.DontInline;
import org.batonmpi.link.StreamTransferQueue.StreamTransfer;
import org.batonmpi.spi.Data;

/** Frames packets and large payloads, and writes them to a socket. Packets overtake payloads between chunks. */
final class StreamWriter {
    /** A chunk that the kernel takes from the program's buffer. */
    private static final int DIRECT_CHUNK_BYTES = 2 << 20;
    /** A chunk that is copied to the link's buffer first. */
    private static final int STAGED_CHUNK_BYTES = 252 << 10;
    /** The most writes in one flush, so that one peer does not starve the others. */
    private static final int MAX_WRITES = 8;

    final StreamTransferQueue transfers = new StreamTransferQueue();

    private final SocketChannel socket;
    private final MemorySegment memory;
    private final ByteBuffer buffer;
    private final ByteBuffer heads;
    private final ByteBuffer chunkHeadBuffer;
    private final ByteBuffer[] chunk = new ByteBuffer[2];
    private int start;
    private int end;
    /** What is unwritten of a direct chunk. Until it has gone, nothing else may. */
    private int chunkLeftBytes;

    StreamWriter(SocketChannel socket, Arena arena) {
        this.socket = socket;
        memory = arena.allocate(StreamFrame.BUFFER_BYTES, 64);
        buffer = memory.asByteBuffer();
        heads = StreamFrame.heads(memory);
        chunkHeadBuffer = StreamFrame.heads(arena.allocate(StreamFrame.HEAD_BYTES, 8));
        chunk[0] = chunkHeadBuffer;
    }

    @DontInline
    boolean tryAppend(long header, long envelope, Data data, long offset, int length) {
        int bytes = StreamFrame.packetBytes(length);
        if (end + bytes > StreamFrame.BUFFER_BYTES) {
            return false;
        }
        if (length != 0) {
            data.copyTo(offset, memory, end + StreamFrame.HEAD_BYTES, length);
        }
        StreamFrame.putHead(heads, end, StreamFrame.PACKET, length, header, envelope);
        end += bytes;
        return true;
    }

    int bufferedBytes() {
        return end - start;
    }

    boolean isEmpty() {
        return end == 0 && transfers.oldest() == null;
    }

    /** Writes what the socket takes, and tells whether it took anything. */
    @DontInline
    boolean flush() throws IOException {
        boolean wrote = false;
        for (int i = 0; i < MAX_WRITES && !isEmpty(); i++) {
            StreamTransfer transfer = transfers.oldest();
            if (transfer != null && chunkLeftBytes == 0 && end == 0) {
                beginChunk(transfer);
            }
            boolean direct = transfer != null && chunkLeftBytes > 0;
            wrote |= (transfer != null && direct ? writeChunk(transfer) : writeBuffer()) > 0;
            if (direct ? chunkLeftBytes > 0 : end > 0) {
                break;
            }
        }
        return wrote;
    }

    @DontInline
    private void beginChunk(StreamTransfer transfer) {
        if (transfer.isNative() && transfer.leftBytes > 0) {
            chunkLeftBytes = (int) Math.min(transfer.leftBytes, DIRECT_CHUNK_BYTES);
            StreamFrame.putHead(chunkHeadBuffer.clear(), 0, StreamFrame.CHUNK, chunkLeftBytes, transfer.id, 0);
        } else {
            int length = (int) Math.min(transfer.leftBytes, STAGED_CHUNK_BYTES);
            transfer.data.copyTo(transfer.offset, memory, StreamFrame.HEAD_BYTES, length);
            StreamFrame.putHead(heads, 0, StreamFrame.CHUNK, length, transfer.id, 0);
            end = StreamFrame.HEAD_BYTES + length;
            advance(transfer, length);
        }
    }

    @DontInline
    private long writeChunk(StreamTransfer transfer) throws IOException {
        ByteBuffer view = transfers.view(transfer, chunkLeftBytes);
        chunk[1] = view;
        long written = socket.write(chunk);
        chunk[1] = chunkHeadBuffer;
        int sent = chunkLeftBytes - view.remaining();
        chunkLeftBytes -= sent;
        advance(transfer, sent);
        return written;
    }

    private void advance(StreamTransfer transfer, int bytes) {
        transfer.advance(bytes);
        if (transfer.leftBytes == 0) {
            transfers.remove(transfer);
        }
    }

    @DontInline
    private int writeBuffer() throws IOException {
        int written = socket.write(buffer.limit(end).position(start));
        start += written;
        if (start == end) {
            start = 0;
            end = 0;
        }
        return written;
    }

    /** Forgets everything that is unwritten. */
    void discard() {
        transfers.clear();
        chunk[1] = chunkHeadBuffer;
        chunkLeftBytes = 0;
        start = 0;
        end = 0;
    }
}
