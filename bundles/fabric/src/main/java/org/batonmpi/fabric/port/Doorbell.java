package org.batonmpi.fabric.port;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.netmod.EndpointHost;

/** A channel's authenticated socket. A byte on it wakes the peer, and its end tells that the peer has gone. */
final class Doorbell {
    private final SocketChannel socket;
    private final ByteBuffer scratch;
    private final List<SelectionKey> keys = new ArrayList<>();

    Doorbell(SocketChannel socket, ByteBuffer scratch) {
        this.socket = socket;
        this.scratch = scratch;
    }

    void listen(EndpointHost host, Selector selector, PortChannel owner) throws IOException {
        keys.add(socket.register(selector, SelectionKey.OP_READ, owner));
        keys.add(host.watch(socket));
    }

    void ring() throws IOException {
        socket.write(scratch.clear().limit(1));
    }

    /** Empties the socket, and throws at its end. */
    void drain() throws IOException {
        if (socket.read(scratch.clear()) < 0) {
            throw new EOFException("the peer closed the connection");
        }
    }

    void stopListening() {
        for (SelectionKey key : keys) {
            key.cancel();
        }
    }

    void close() {
        stopListening();
        try (socket) {
            // The descriptor stays open until every selector has let go of it.
            socket.shutdownOutput();
        } catch (IOException e) {
            // The peer has closed first.
        }
    }
}
