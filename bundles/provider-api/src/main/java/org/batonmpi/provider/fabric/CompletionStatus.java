package org.batonmpi.provider.fabric;

/** How an operation of a fabric ended. */
public enum CompletionStatus {
    /** All of it was moved. */
    OK,
    /** It was withdrawn. */
    CANCELLED,
    /** The payload was longer than the receive. */
    TRUNCATED,
    /** The peer or the way to it has failed. */
    UNREACHABLE,
    /** Anything else. */
    FAILED
}
