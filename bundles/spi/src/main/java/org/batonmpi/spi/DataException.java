package org.batonmpi.spi;

/** The program's buffer could not be read or written. It fails one operation, and leaves the transport whole. */
public final class DataException extends RuntimeException {
    /** Wraps what the access threw. */
    public DataException(Throwable cause) {
        super("the buffer became unusable during the transfer: " + cause, cause);
    }
}
