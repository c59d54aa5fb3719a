package org.batonmpi.core.stream;

/** The terms of flow control between one pair. Credit is a running total, so a report may be lost or repeated. */
public final class Credit {
    /** What a message costs its receiver beside its bytes. */
    public static final int MESSAGE_BYTES = 192;

    /** How far a sender may run ahead of the credit that it has been given back. */
    static final int WINDOW_BYTES = 1 << 20;

    private Credit() {}

    static long costOf(long length) {
        return length + MESSAGE_BYTES;
    }
}
