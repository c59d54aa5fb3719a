package org.example.netmod;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Objects;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** Packets on a socket: length (4 bytes), header (8), envelope (8), payload. */
final class UnixConnection implements Connection {
    static final String PROVIDER = "Unix socket";

    private static final int HEAD_BYTES = 20;
    private static final int MAX_PAYLOAD = 32 << 10;

    private final EndpointHost host;
    private final List<UnixConnection> started;
    private final SocketChannel socket;
    private final ByteBuffer out = ByteBuffer.allocateDirect(4 * MAX_PAYLOAD);
    private final ByteBuffer in = ByteBuffer.allocateDirect(4 * MAX_PAYLOAD);
    private final MemorySegment outBytes = MemorySegment.ofBuffer(out);
    private final MemorySegment inBytes = MemorySegment.ofBuffer(in);
    private @Nullable Receiver receiver;
    private boolean refuses;

    UnixConnection(EndpointHost host, List<UnixConnection> started, SocketChannel socket) throws IOException {
        this.host = host;
        this.started = started;
        this.socket = socket;
        socket.configureBlocking(false);
    }

    @Override
    public String provider() {
        return PROVIDER;
    }

    @Override
    public int maxPayload() {
        return MAX_PAYLOAD;
    }

    @Override
    public void start(Receiver receiver) {
        this.receiver = receiver;
        started.add(this);
        try {
            host.watch(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        if (refuses || out.remaining() < HEAD_BYTES + length) {
            return false;
        }
        // The copy comes first, so that nothing has changed if it throws.
        data.copyTo(offset, outBytes, (long) out.position() + HEAD_BYTES, length);
        out.putInt(length).putLong(header).putLong(envelope);
        out.position(out.position() + length);
        if (!more) {
            flush();
            if (!isFlushed()) {
                host.wake();
            }
        }
        return true;
    }

    @Override
    public boolean isFlushed() {
        return out.position() == 0;
    }

    int poll() {
        Receiver target = Objects.requireNonNull(receiver);
        int work = flush();
        try {
            int count = socket.read(in);
            if (count < 0) {
                throw new EOFException("the peer closed the connection");
            }
            deliver(target);
            return work + count;
        } catch (IOException e) {
            close();
            target.onBroken(e.toString());
            return 1;
        }
    }

    private void deliver(Receiver target) {
        in.flip();
        while (in.remaining() >= HEAD_BYTES && in.remaining() >= HEAD_BYTES + in.getInt(in.position())) {
            int length = in.getInt();
            target.onPacket(in.getLong(), in.getLong(), inBytes, in.position(), length);
            in.position(in.position() + length);
        }
        in.compact();
    }

    private int flush() {
        if (isFlushed()) {
            return 0;
        }
        try {
            int count = socket.write(out.flip());
            out.compact();
            return count;
        } catch (IOException e) {
            // The peer has gone. Reading reports that, after the packets that it sent first.
            refuses = true;
            out.clear();
            return 0;
        }
    }

    @Override
    public void close() {
        refuses = true;
        started.remove(this);
        try (socket) {
            // A watched socket stays open until the core's next sleep, and the peer should hear at once.
            socket.shutdownOutput();
        } catch (IOException e) {
            // It was closed already.
        }
    }
}
