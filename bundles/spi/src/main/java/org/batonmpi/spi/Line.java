package org.batonmpi.spi;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.osgi.annotation.versioning.ProviderType;

/** A blocking, framed connection between two processes that have proved to each other that they share a secret. */
@ProviderType
public interface Line extends Closeable {
    /** The most bytes in a frame. */
    int MAX_FRAME_BYTES = 64 << 20;

    /** Sends one frame. */
    void send(byte[] frame) throws IOException;

    /** Waits for the next frame; throws if the other side closes the line or the time limit passes. */
    byte[] receive() throws IOException;

    /** Sets how long {@link #receive} waits; zero is for ever. */
    void timeout(Duration limit) throws IOException;

    /**
     * Takes over the TCP socket, in non-blocking mode and with Nagle's algorithm off. Nothing has been read ahead. The
     * caller now closes it, and closing the line does nothing.
     */
    SocketChannel detach() throws IOException;

    @Override
    void close();
}
