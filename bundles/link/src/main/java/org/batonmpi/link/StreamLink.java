package org.batonmpi.link;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.SocketChannel;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Lmt;

/** A link over a TCP socket. Large payloads travel in the same stream, straight from and to native buffers. */
final class StreamLink extends Link implements Lmt {
    /** Packets that may be held back are written once they fill this much. */
    private static final int BATCH_BYTES = 32 << 10;

    private final StreamWriter writer;
    private final StreamReader reader;
    /** Whether a write has failed. What the peer sent before that can still be read. */
    private boolean mute;

    private boolean refused;

    StreamLink(LinkSet set, SocketChannel socket, Arena arena) {
        super(set, socket, arena);
        writer = new StreamWriter(socket, arena);
        reader = new StreamReader(socket, arena);
    }

    @Override
    public String provider() {
        return "TCP";
    }

    @Override
    public int maxPayload() {
        return StreamFrame.MAX_PAYLOAD;
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        if (mute || ending != null || !writer.tryAppend(header, envelope, data, offset, length)) {
            refused = true;
            return false;
        }
        if (!more || writer.bufferedBytes() >= BATCH_BYTES) {
            flushNow();
        }
        return true;
    }

    @Override
    public boolean isFlushed() {
        return writer.isEmpty();
    }

    @Override
    public Lmt lmt() {
        return this;
    }

    @Override
    public long thresholdBytes() {
        return StreamFrame.MAX_PAYLOAD;
    }

    @Override
    public boolean needsNativeMemory() {
        return false;
    }

    @Override
    public long receive(long transfer, Data data, long offset, long length) {
        reader.transfers.add(transfer, data, offset, length);
        return 0;
    }

    @Override
    public long send(long transfer, long cookie, Data data, long offset, long length) {
        if (!mute && ending == null) {
            writer.transfers.add(transfer, data, offset, length);
            flushNow();
        }
        return NO_COOKIE;
    }

    @Override
    public void release(long transfer) {
        // The writer forgot the payload with its last byte.
    }

    /** Polls; {@code tryRead} says to read whether or not the selector has found something. */
    @DontInline
    int poll(boolean tryRead) {
        if (ending != null) {
            return reportEnd(ending);
        }
        int work = !writer.isEmpty() && flush() ? 1 : 0;
        try {
            if (reader.isInterrupted()) {
                work += 1 + reader.deliver(receiver);
            } else if (tryRead || readable) {
                readable = false;
                if (reader.read()) {
                    work += 1 + reader.deliver(receiver);
                }
            }
        } catch (IOException e) {
            end(e);
            work++;
        }
        return work;
    }

    /** Returns how long this side may sleep. */
    long arm() {
        if (ending != null || reader.isInterrupted()) {
            return 0;
        }
        awaitWritable(!writer.isEmpty());
        if (refused && writer.bufferedBytes() == 0) {
            refused = false;
            return 0;
        }
        return Long.MAX_VALUE;
    }

    void maintain() {
        writer.transfers.dropView();
        reader.transfers.dropView();
    }

    @Override
    void release(boolean whole) {
        writer.discard();
        reader.stop();
        set.closeSocket(socket, whole);
    }

    private void flushNow() {
        flush();
        if (!writer.isEmpty()) {
            // A core that is asleep does not yet wait for the socket to take more.
            set.host.wake();
        }
    }

    private boolean flush() {
        try {
            return writer.flush();
        } catch (IOException e) {
            // The socket has been reset, so reading ends too, after what has arrived.
            mute = true;
            writer.discard();
            return true;
        }
    }
}
