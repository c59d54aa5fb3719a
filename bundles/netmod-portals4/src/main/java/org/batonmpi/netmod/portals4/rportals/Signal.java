package org.batonmpi.netmod.portals4.rportals;

import org.jspecify.annotations.Nullable;

/**
 * An empty put to a recovery portal. Its match bits hold the number that the receiver gave the sender, and its header
 * data the round of the pause above two bits for the signal.
 */
enum Signal {
    PAUSE,
    PAUSE_ACK,
    UNPAUSE;

    private static final Signal[] ALL = values();

    long headerData(long round) {
        return round << 2 | ordinal();
    }

    static @Nullable Signal of(long headerData) {
        int code = (int) headerData & 3;
        return code < ALL.length ? ALL[code] : null;
    }

    static long round(long headerData) {
        return headerData >>> 2;
    }
}
