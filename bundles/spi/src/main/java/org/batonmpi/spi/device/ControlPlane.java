package org.batonmpi.spi.device;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import org.batonmpi.spi.Line;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The rank's listener, and how processes of different jobs learn of each other. Calls may block. */
@ProviderType
public interface ControlPlane {
    /** Returns the address that {@link #dial} takes to reach this process. It has no spaces. */
    String address();

    /** Returns the job's secret. */
    byte[] secret();

    /**
     * Offers a service to callers that know the secret, until the result is closed or the session ends. The handler
     * runs on a thread of its own for each caller, and owns the line.
     */
    Closeable serve(String service, byte[] secret, Consumer<Line> handler);

    /**
     * Answers {@code baton ctl}, as {@link #serve} does, and lets it find the job. Of several handlers, the latest that
     * has not been closed gets the calls.
     */
    Closeable serveOperators(Consumer<Line> handler);

    /** Calls a service; the exception lists the addresses that were tried. */
    Line dial(String address, String service, byte[] secret) throws IOException;

    /** Returns the control address of a peer. */
    String addressOf(Peer peer) throws IOException;

    /** Returns a name that is the same for exactly those peers that run on one kernel. */
    String hostOf(Peer peer) throws IOException;

    /** Returns what a process of another job needs in order to reach a peer. It includes that peer's job's secret. */
    byte[] describe(Peer peer) throws IOException;

    /** Returns the peer that {@link #describe} described, which may be of this job, and holds it once. */
    Peer resolve(byte[] description) throws IOException;

    /** Holds a peer once more. The peers of this job are held for the whole session. */
    void hold(Peer peer);

    /** Lets go of a peer. The connection closes when both sides have let go, and the operation, if given, ends then. */
    void release(Peer peer, @Nullable Operation closed);
}
