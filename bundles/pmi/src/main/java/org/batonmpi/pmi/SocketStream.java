package org.batonmpi.pmi;

import java.io.Closeable;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;

/** A socket that the rank connects itself. It does not block, because an interrupt closes a channel that does. */
final class SocketStream implements LauncherStream, Closeable {
    private final SocketChannel channel;
    private final Selector readable;

    SocketStream(SocketAddress address) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            channel = SocketChannel.open(address);
            channel.configureBlocking(false);
            readable = Selector.open();
            channel.register(readable, SelectionKey.OP_READ);
        } catch (IOException e) {
            throw new IOException("cannot reach the launcher at " + address + ": " + e.getMessage(), e);
        } finally {
            restore(interrupted);
        }
    }

    @Override
    public int read(byte[] into) throws IOException {
        boolean interrupted = false;
        try {
            int count;
            while ((count = channel.read(ByteBuffer.wrap(into))) == 0) {
                interrupted |= Thread.interrupted();
                readable.select();
                readable.selectedKeys().clear();
            }
            return count;
        } catch (ClosedSelectorException e) {
            throw new IOException("the PMI connection was closed", e);
        } finally {
            restore(interrupted);
        }
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(bytes);
        while (rest.hasRemaining()) {
            if (channel.write(rest) == 0) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            readable.close();
        }
    }

    private static void restore(boolean interrupted) {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
