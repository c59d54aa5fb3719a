package org.batonmpi.core.control;

import java.io.Closeable;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.batonmpi.core.util.Log;
import org.batonmpi.link.control.Handshake;
import org.batonmpi.link.control.SocketLine;
import org.batonmpi.spi.Line;
import org.jspecify.annotations.Nullable;

/** The rank's one listening socket. It authenticates each caller, and hands it to the service that it asks for. */
final class Listener {
    private static final int BACKLOG = 4096;
    private static final long RETRY_NS = 1_000_000_000;
    private static final int MAX_UNPROVEN = 256;
    private static final Duration HANDSHAKE_LIMIT = Duration.ofSeconds(30);

    private record Service(byte[] secret, Consumer<Line> handler) {}

    private final ServerSocketChannel server;
    private final Executor workers;
    private final Map<String, Service> services = new ConcurrentHashMap<>();
    /** Callers that have yet to prove themselves, oldest first. Silent strangers cannot crowd a rank out. */
    private final ArrayDeque<SocketChannel> unproven = new ArrayDeque<>();

    /** Binds to an address, or to all if it is null. */
    Listener(@Nullable InetAddress address, Executor workers) throws IOException {
        this.workers = workers;
        server = address instanceof Inet4Address
                ? ServerSocketChannel.open(StandardProtocolFamily.INET)
                : ServerSocketChannel.open();
        try {
            server.bind(new InetSocketAddress(address, 0), BACKLOG);
        } catch (IOException e) {
            server.close();
            throw e;
        }
    }

    int port() {
        return server.socket().getLocalPort();
    }

    /** Starts to accept. Until then callers wait in the kernel's queue. */
    void start() {
        workers.execute(this::accept);
    }

    Closeable serve(String name, byte[] secret, Consumer<Line> handler) {
        String key = Handshake.serviceKey(name);
        Service service = new Service(secret.clone(), handler);
        services.put(key, service);
        return () -> services.remove(key, service);
    }

    private void accept() {
        while (server.isOpen()) {
            try {
                acceptOne();
            } catch (OutOfMemoryError e) {
                LockSupport.parkNanos(RETRY_NS); // Callers wait in the kernel's queue, or call again.
            }
        }
    }

    private void acceptOne() {
        SocketChannel caller;
        try {
            caller = server.accept();
        } catch (IOException e) {
            if (server.isOpen()) {
                Log.warn("the control listener could not accept a call: " + e.getMessage());
                LockSupport.parkNanos(RETRY_NS);
            }
            return;
        }
        try {
            synchronized (unproven) {
                if (unproven.size() == MAX_UNPROVEN) {
                    SocketLine.closeQuietly(unproven.remove());
                }
                unproven.add(caller);
            }
            workers.execute(() -> answer(caller));
        } catch (OutOfMemoryError e) {
            SocketLine.closeQuietly(caller);
            throw e;
        }
    }

    private void answer(SocketChannel caller) {
        SocketLine line;
        Service service;
        try {
            line = new SocketLine(caller);
            line.timeout(HANDSHAKE_LIMIT);
            service = services.get(Handshake.answer(line, this::secretOf));
        } catch (IOException | OutOfMemoryError e) {
            SocketLine.closeQuietly(caller);
            return;
        } finally {
            synchronized (unproven) {
                unproven.remove(caller);
            }
        }
        if (service == null) {
            line.close();
        } else {
            service.handler().accept(line);
        }
    }

    private byte @Nullable [] secretOf(String key) {
        Service service = services.get(key);
        return service == null ? null : service.secret();
    }

    void close() {
        SocketLine.closeQuietly(server);
    }
}
