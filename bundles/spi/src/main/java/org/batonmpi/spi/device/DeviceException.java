package org.batonmpi.spi.device;

import org.jspecify.annotations.Nullable;

/** Why an operation of the device failed. The message is for users, and names the peer concerned. */
public final class DeviceException extends RuntimeException {
    /** The kinds of failure, which map to MPI's error classes. */
    public enum Kind {
        /** The message was longer than the receive. The part that fits was delivered. */
        TRUNCATED,
        /** The sender's or the receiver's buffer became unusable. */
        BUFFER,
        /** The peer is dead. */
        PROCESS_FAILED,
        /** The context was revoked. */
        REVOKED,
        /** No netmod reached the peer in time, or the one asked for cannot be used. */
        NO_ROUTE,
        /** The session is closed. */
        CLOSED,
        /** Anything else. */
        OTHER
    }

    private final Kind kind;

    /** Makes one. */
    public DeviceException(Kind kind, String message) {
        this(kind, message, null);
    }

    /** Makes one with a cause. */
    public DeviceException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** Returns the kind. */
    public Kind kind() {
        return kind;
    }
}
