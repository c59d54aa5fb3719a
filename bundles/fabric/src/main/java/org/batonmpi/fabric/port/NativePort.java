package org.batonmpi.fabric.port;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.batonmpi.provider.fabric.CompletionStatus;

/**
 * A native library's endpoint, with as little around it as can be. It need keep no order, and cannot be expected to
 * stop a transfer short of closing. One thread at a time calls it. It never calls back except from {@link #progress}.
 */
public interface NativePort {
    /** The width of a payload's tag, which is all that Slingshot matches. */
    int PAYLOAD_TAG_BITS = 48;

    /** The width of a lent receive's tag. */
    int LOAN_TAG_BITS = 60;

    /** What became of a request. */
    enum PostResult {
        /** It is over, and no completion follows. */
        DONE,
        /** A completion will follow. */
        PENDING,
        /** The library has no room for it now. */
        REFUSED
    }

    /** Opens ports. */
    interface PortFactory {
        /** Opens a port, or says why not with nothing left allocated. */
        NativePort open(PortCallbacks callbacks) throws IOException;
    }

    /** What a port reports. No method throws or calls the port. */
    interface PortCallbacks {
        /** Takes a message, which is valid only during the call. */
        void onMessage(MemorySegment memory, long offset, int bytes);

        /** Takes back a pending work request. */
        void onCompletion(WorkRequest workRequest, CompletionStatus status, long bytes);

        /** Learns that the library has given up on a peer. */
        void onPeerError(long peer, String reason);

        /** Learns that an upcall threw, so that a message or an error of any peer may have been lost. */
        void onUpcallFailure(Throwable cause);
    }

    /** Returns the library, its version and the medium, for users. */
    String description();

    /** Returns the same for a confirmed peer, with the transport and the device that reach it if the library picks those. */
    default String describe(long peer) {
        return description();
    }

    /** Returns what another port needs in order to connect. */
    byte[] address();

    /** Returns the largest message: a multiple of 64 above 1,024. */
    int maxMessageBytes();

    /** Returns the largest tagged payload, or zero if the library cannot be trusted with one. */
    long maxTaggedBytes();

    /** Tells whether payloads can be moved to and from the port with this address, which must give the same answer. */
    default boolean movesPayloadsWith(byte[] address) {
        return true;
    }

    /** Returns a handle for the port with this address. */
    long connect(byte[] address) throws IOException;

    /** Learns that a message has gone each way on a handle, and that both sides know it. */
    default void confirm(long peer) {}

    /** Gives up a handle, and aborts its work if the library can. */
    void disconnect(long peer);

    /** Sends the first bytes of {@link WorkRequest#buffer} as a message. */
    PostResult send(long peer, WorkRequest workRequest, int bytes) throws IOException;

    /** Registers memory until {@link #deregister} or {@link #close}. Returns a handle, or zero if none is needed. */
    long register(long address, long length) throws IOException;

    /** Ends a registration that no work request uses. */
    void deregister(long registration);

    /** Sends a tagged payload, from the work request's buffer or from memory with its {@link WorkRequest#registration}. */
    PostResult sendTagged(long peer, WorkRequest workRequest, long address, long length, long tag) throws IOException;

    /** Posts a receive, which is never {@link PostResult#DONE} at once. */
    PostResult receiveTagged(WorkRequest workRequest, long address, long length, long tag, long ignoreBits)
            throws IOException;

    /** Tells whether it has {@link #receiveParts}, and matches one peer's tagged sends in their order. */
    boolean takesLoans();

    /**
     * Posts a receive into three {@code struct iovec}, which last until it completes. The second is the program's
     * memory, and the others lie in {@link WorkRequest#buffer}.
     */
    PostResult receiveParts(WorkRequest workRequest, long vector, long tag, long ignoreBits) throws IOException;

    /** Asks for a receive to be withdrawn. It completes one way or the other. */
    void cancel(WorkRequest workRequest);

    /** Makes progress. */
    void progress();

    /** Ends all work and releases everything. Afterwards the library touches no buffer. */
    void close();
}
