package org.batonmpi.core.engine;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.device.Operation;

/** CH3's close protocol for one VC: each side asks, and acknowledges the other, once its transfers have ended. */
final class CloseState {
    /** How many communicators and sessions hold the peer. */
    int holds;
    /** Whether the last of them has let go. */
    boolean released;

    boolean sent;
    boolean received;
    boolean ackSent;
    boolean ackReceived;
    final List<Operation> waiting = new ArrayList<>(0);

    boolean isClosed() {
        return ackSent && ackReceived;
    }

    void reset() {
        released = false;
        sent = false;
        received = false;
        ackSent = false;
        ackReceived = false;
    }

    /** Returns CH3's name for the state of a VC that is in use. */
    String name() {
        if (isClosed()) {
            return "CLOSED";
        }
        if (sent) {
            return ackSent ? "CLOSE_ACKED" : "LOCAL_CLOSE";
        }
        return received ? "REMOTE_CLOSE" : "ACTIVE";
    }
}
