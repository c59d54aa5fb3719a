package org.batonmpi.netmod.portals4.rportals;

/**
 * An empty put to a recovery portal. Its match bits hold the number that the receiver gave the sender, and its header
 * data the round of the pause above two bits for the signal.
 */
enum RecoverySignal {
    PAUSE,
    PAUSE_ACK,
    UNPAUSE,
    /** A PAUSE_ACK from a peer that has operations for the portal. */
    PAUSE_ACK_WAITING;

    private static final RecoverySignal[] ALL = values();

    long headerData(long round) {
        return round << 2 | ordinal();
    }

    static RecoverySignal of(long headerData) {
        return ALL[(int) headerData & 3];
    }

    static long round(long headerData) {
        return headerData >>> 2;
    }
}
