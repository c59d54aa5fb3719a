package org.batonmpi.link.control;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import jdk.net.ExtendedSocketOptions;
import org.batonmpi.spi.Line;
import org.jspecify.annotations.Nullable;

/** Calls a service at a {@link ControlAddress}. */
public final class Dialler {
    private static final long CONNECT_LIMIT_NS = 1_000_000_000;
    /** How long an address has to itself before the next is tried as well. */
    private static final long HEAD_START_NS = 25_000_000;

    private static final int PROBE_SECONDS = 1;
    private static final int LOST_PROBES = 4;

    private final ControlAddress address;
    private final Selector selector;
    /** The calls that no kernel has answered yet, oldest first. */
    private final List<PendingConnect> ringing = new ArrayList<>();

    private final StringJoiner tried = new StringJoiner("; ");
    private int next;
    private boolean gone = true;
    private boolean unanswered;

    private record PendingConnect(String candidate, SocketChannel channel, long startNs) {}

    private Dialler(ControlAddress address, Selector selector) {
        this.address = address;
        this.selector = selector;
    }

    /** Every address answered, and none is the service: its process has gone. */
    public static final class GoneException extends IOException {
        GoneException(String message) {
            super(message);
        }
    }

    /** A kernel took the call, and its process did not answer in time: it may only be paused. */
    public static final class UnansweredException extends IOException {
        UnansweredException(String message) {
            super(message);
        }
    }

    /**
     * Tries the addresses in order, each with a short head start, so that a dead network delays a call very little.
     *
     * @param patience how long a listener whose kernel has accepted may take to answer; it stays the line's time limit
     * @throws IOException listing what was tried
     */
    public static Line dial(ControlAddress address, String service, byte[] secret, Duration patience)
            throws IOException {
        try (Selector selector = Selector.open()) {
            return new Dialler(address, selector).run(service, secret, patience);
        }
    }

    private Line run(String service, byte[] secret, Duration patience) throws IOException {
        try {
            for (PendingConnect call; (call = nextAnswered()) != null; ) {
                try {
                    call.channel().keyFor(selector).cancel();
                    call.channel().configureBlocking(true);
                    SocketLine line = new SocketLine(call.channel());
                    line.timeout(patience);
                    watchHost(call.channel(), true);
                    Handshake.call(line, service, secret);
                    watchHost(call.channel(), false);
                    return line;
                } catch (IOException e) {
                    unanswered |= e instanceof SocketTimeoutException;
                    fail(call, e);
                }
            }
        } finally {
            for (PendingConnect call : ringing) {
                SocketLine.closeQuietly(call.channel());
            }
        }
        String text = "tried " + tried;
        throw gone ? new GoneException(text) : unanswered ? new UnansweredException(text) : new IOException(text);
    }

    /** Makes the kernel probe the other host, so that a wait for its process ends within seconds if the host goes. */
    private static void watchHost(SocketChannel channel, boolean on) throws IOException {
        if (on) {
            channel.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, PROBE_SECONDS);
            channel.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, PROBE_SECONDS);
            channel.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, LOST_PROBES);
        }
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, on);
    }

    /** Returns the next call that connects, or null when no address is left. */
    private @Nullable PendingConnect nextAnswered() throws IOException {
        while (!Thread.currentThread().isInterrupted()) {
            long now = System.nanoTime();
            for (Iterator<PendingConnect> calls = ringing.iterator(); calls.hasNext(); ) {
                PendingConnect call = calls.next();
                try {
                    if (call.channel().finishConnect()) {
                        calls.remove();
                        return call;
                    }
                    if (now - call.startNs() >= CONNECT_LIMIT_NS) {
                        throw new SocketTimeoutException("Connect timed out");
                    }
                } catch (IOException e) {
                    calls.remove();
                    fail(call, e);
                }
            }
            boolean more = next < address.addresses().size();
            if (more && (ringing.isEmpty() || now - ringing.getLast().startNs() >= HEAD_START_NS)) {
                connectTo(address.addresses().get(next++));
            } else if (ringing.isEmpty()) {
                return null;
            } else {
                long dueNs = more
                        ? ringing.getLast().startNs() + HEAD_START_NS
                        : ringing.getFirst().startNs() + CONNECT_LIMIT_NS;
                selector.select(Math.max(1, (dueNs - now) / 1_000_000));
                selector.selectedKeys().clear();
            }
        }
        throw new InterruptedIOException("interrupted while calling " + address);
    }

    private void connectTo(String candidate) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            channel.configureBlocking(false).register(selector, SelectionKey.OP_CONNECT);
            channel.connect(new InetSocketAddress(InetAddress.ofLiteral(candidate), address.port()));
            ringing.add(new PendingConnect(candidate, channel, System.nanoTime()));
        } catch (IOException | IllegalArgumentException e) {
            fail(new PendingConnect(candidate, channel, 0), e);
        }
    }

    private void fail(PendingConnect call, Exception cause) {
        SocketLine.closeQuietly(call.channel());
        gone &= cause instanceof Handshake.AuthenticationException
                || (cause instanceof ConnectException
                        && String.valueOf(cause.getMessage()).contains("refused"));
        tried.add(call.candidate() + " port " + address.port() + ": " + cause.getMessage());
    }
}
