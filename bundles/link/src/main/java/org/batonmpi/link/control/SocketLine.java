package org.batonmpi.link.control;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.batonmpi.spi.Line;

/** A {@link Line} over a TCP socket. A frame is a big-endian 32-bit length and that many bytes. */
public final class SocketLine implements Line {
    private final SocketChannel channel;
    private final DataInputStream in;
    private volatile boolean detached;

    /** Wraps a connected channel in blocking mode. It authenticates nobody: see {@link Handshake}. */
    public SocketLine(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        in = new DataInputStream(channel.socket().getInputStream());
    }

    @Override
    public void send(byte[] frame) throws IOException {
        if (frame.length > MAX_FRAME_BYTES) {
            throw new IOException("a frame of " + frame.length + " bytes is over the limit of " + MAX_FRAME_BYTES);
        }
        write(ByteBuffer.allocate(Integer.BYTES + frame.length)
                .putInt(frame.length)
                .put(frame)
                .array());
    }

    @Override
    public byte[] receive() throws IOException {
        int length = ByteBuffer.wrap(read(Integer.BYTES)).getInt();
        if (length < 0 || length > MAX_FRAME_BYTES) {
            throw new IOException("a frame of " + length + " bytes is over the limit of " + MAX_FRAME_BYTES);
        }
        return read(length);
    }

    void write(byte[] bytes) throws IOException {
        channel.socket().getOutputStream().write(bytes);
    }

    byte[] read(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException("the other side closed the connection");
        }
        return bytes;
    }

    @Override
    public void timeout(Duration limit) throws IOException {
        channel.socket().setSoTimeout(Math.clamp(limit.toMillis(), 0, Integer.MAX_VALUE));
    }

    @Override
    public SocketChannel detach() throws IOException {
        channel.configureBlocking(false);
        detached = true;
        return channel;
    }

    @Override
    public void close() {
        if (!detached) {
            closeQuietly(channel);
        }
    }

    /** Closes something whose failure to close leaves nothing to do. */
    public static void closeQuietly(Closeable resource) {
        try {
            resource.close();
        } catch (IOException e) {
            System.getLogger("org.batonmpi").log(System.Logger.Level.DEBUG, "could not close " + resource, e);
        }
    }
}
