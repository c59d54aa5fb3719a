package org.batonmpi.link.control;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.StringJoiner;
import org.batonmpi.spi.Line;

/** Calls a service at a {@link ControlAddress}. */
public final class Dialler {
    private static final int CONNECT_TIMEOUT_MS = 1000;

    private Dialler() {}

    /** Every address answered, and none is the service: its process has gone. */
    public static final class GoneException extends IOException {
        GoneException(String message) {
            super(message);
        }
    }

    /**
     * Tries the addresses in turn.
     *
     * @param patience how long a listener whose kernel has accepted may take to answer; it stays the line's time limit
     * @throws IOException listing what was tried
     */
    public static Line dial(ControlAddress address, String service, byte[] secret, Duration patience)
            throws IOException {
        StringJoiner tried = new StringJoiner("; ");
        boolean gone = true;
        for (String candidate : address.addresses()) {
            SocketChannel channel = SocketChannel.open();
            try {
                InetSocketAddress target = new InetSocketAddress(InetAddress.ofLiteral(candidate), address.port());
                channel.socket().connect(target, CONNECT_TIMEOUT_MS);
                SocketLine line = new SocketLine(channel);
                line.timeout(patience);
                Handshake.call(line, service, secret);
                return line;
            } catch (IOException | IllegalArgumentException e) {
                SocketLine.closeQuietly(channel);
                gone &= e instanceof Handshake.RefusedException
                        || (e instanceof ConnectException
                                && String.valueOf(e.getMessage()).contains("refused"));
                tried.add(candidate + " port " + address.port() + ": " + e.getMessage());
            }
        }
        throw gone ? new GoneException("tried " + tried) : new IOException("tried " + tried);
    }
}
