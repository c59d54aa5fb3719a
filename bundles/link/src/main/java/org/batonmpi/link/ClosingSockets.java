package org.batonmpi.link;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.link.control.SocketLine;

/**
 * Sockets whose links have closed, kept open until the peer closes too. A closed socket answers incoming bytes with a
 * reset, which would throw away what it had yet to send.
 */
final class ClosingSockets {
    private static final long LIMIT_NS = 10_000_000_000L;
    private static final long LAST_LIMIT_NS = 500_000_000;
    private static final long PAUSE_NS = 200_000;
    private static final int MAX_READS = 64;

    private record ClosingSocket(SocketChannel socket, long deadlineNs) {}

    private final List<ClosingSocket> entries = new ArrayList<>();
    private final ByteBuffer scratch;

    ClosingSockets(ByteBuffer scratch) {
        this.scratch = scratch;
    }

    void add(SocketChannel socket) {
        long nowNs = System.nanoTime();
        entries.add(new ClosingSocket(socket, nowNs + LIMIT_NS));
        sweep(nowNs);
    }

    /** Closes those whose peer has closed, or whose time is up. */
    void sweep(long nowNs) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            ClosingSocket entry = entries.get(i);
            if (hasEnded(entry.socket) || nowNs - entry.deadlineNs > 0) {
                SocketLine.closeQuietly(entry.socket);
                entries.remove(i);
            }
        }
    }

    /** Closes all, after a short wait for the peers. */
    void finish() {
        long startNs = System.nanoTime();
        sweep(startNs);
        while (!entries.isEmpty()) {
            LockSupport.parkNanos(PAUSE_NS);
            long nowNs = System.nanoTime();
            sweep(nowNs - startNs < LAST_LIMIT_NS ? nowNs : nowNs + LIMIT_NS);
        }
    }

    private boolean hasEnded(SocketChannel socket) {
        try {
            int count = 1;
            for (int i = 0; i < MAX_READS && count > 0; i++) {
                count = socket.read(scratch.clear());
            }
            return count < 0;
        } catch (IOException e) {
            return true;
        }
    }
}
