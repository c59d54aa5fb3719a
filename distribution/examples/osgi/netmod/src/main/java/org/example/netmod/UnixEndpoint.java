package org.example.netmod;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/** The connections of one process. */
final class UnixEndpoint implements Endpoint {
    private static final byte WIRE_VERSION = 1;

    private final EndpointHost host;
    private final int cost;
    /** The started connections. The engine's lock guards it. */
    private final List<UnixConnection> started = new ArrayList<>();

    UnixEndpoint(EndpointHost host) {
        this.host = host;
        cost = (int) host.settings().number(UnixSettings.COST);
    }

    @Override
    public byte[] card() {
        return new byte[] {WIRE_VERSION};
    }

    @Override
    public int cost(Remote peer) {
        return peer.sameHost() && Arrays.equals(peer.card(), card()) ? cost : NetMod.UNREACHABLE;
    }

    @Override
    public Connection connect(Remote peer, Line line) throws IOException {
        return new UnixConnection(host, started, peer.dialled() ? listen(line) : call(line));
    }

    /** Only this user can enter the directory, and its name travels on the authenticated line. */
    private static SocketChannel listen(Line line) throws IOException {
        Path path = Files.createTempDirectory("unix").resolve("s");
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            listener.bind(UnixDomainSocketAddress.of(path));
            line.send(path.toString().getBytes(StandardCharsets.UTF_8));
            // The line has a time limit, and fails if the peer dies. After it, accept does not wait.
            line.receive();
            return listener.accept();
        } finally {
            Files.deleteIfExists(path);
            Files.delete(path.getParent());
        }
    }

    private static SocketChannel call(Line line) throws IOException {
        String path = new String(line.receive(), StandardCharsets.UTF_8);
        SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(path));
        try {
            line.send(new byte[0]);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    @Override
    public int poll() {
        int work = 0;
        for (int i = started.size() - 1; i >= 0; i--) {
            work += started.get(i).poll();
        }
        return work;
    }

    @Override
    public long arm() {
        // The host watches for input, but not for room.
        return started.stream().allMatch(UnixConnection::isFlushed) ? Long.MAX_VALUE : 1_000_000;
    }

    @Override
    public void close() {}
}
