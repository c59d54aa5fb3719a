package org.batonmpi.core.control;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.util.Log;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.jspecify.annotations.Nullable;

/** A netmod in a session: opens its endpoint at the first need, and closes it when nobody can still be inside. */
final class EndpointSlot {
    private static final long LEAVE_SECONDS = 2;

    final Transport transport;
    private final NetMod netmod;
    private final EndpointHost host;
    private final Set<Line> lines = new HashSet<>();
    private @Nullable Endpoint endpoint;
    private boolean shut;

    EndpointSlot(NetMod netmod, EndpointHost host, Progress progress) {
        this.netmod = netmod;
        this.host = host;
        // Asked once, here, so that the engine never runs the netmod's guesswork under its lock.
        Settings settings = host.settings();
        transport = new Transport(
                netmod.name(), netmod.estimateCost(true, settings), netmod.estimateCost(false, settings), progress);
    }

    synchronized Endpoint open() throws IOException {
        if (shut) {
            throw new IOException("the netmod is stopping");
        }
        try {
            if (endpoint == null) {
                endpoint = netmod.open(host);
            }
            return endpoint;
        } catch (RuntimeException | LinkageError e) {
            throw new IOException("the netmod failed to open: " + e, e);
        }
    }

    /** Returns the endpoint, which stays open until the line {@link #leave}s. */
    synchronized Endpoint enter(Line line) throws IOException {
        Endpoint open = open();
        lines.add(line);
        return open;
    }

    synchronized void leave(Line line) {
        lines.remove(line);
        notifyAll();
    }

    /** Admits no more connecting, and cuts short what is under way. */
    synchronized void shut() {
        shut = true;
        lines.forEach(Line::close);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LEAVE_SECONDS);
        Workers.uninterruptibly(() -> {
            while (!lines.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
            return true;
        });
    }

    synchronized void close() {
        try {
            if (endpoint != null) {
                endpoint.close();
            }
        } catch (RuntimeException | LinkageError e) {
            Log.error("netmod " + transport.name() + " failed to close", e);
        }
        endpoint = null;
    }
}
