package org.batonmpi.provider.software.portals;

import java.util.ArrayDeque;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;

/** The sending side of a link. It adds acknowledgements to whatever goes, and sends them alone when nothing does. */
final class FrameSender {
    /** An idle link's acknowledgements wait this many turns for a frame to ride on. */
    private static final int PATIENCE = 32;

    private static final int ACK_EVERY_PUTS = 32;
    private static final int ACK_EVERY_BYTES = 48 << 10;

    private record PutResult(long word, long length) {}

    final int maxPayload;

    private final Connection link;
    private final ArrayDeque<PutResult> putResults = new ArrayDeque<>();
    private int acks;
    private long ackBytes;
    private int turnsWaited;

    FrameSender(Connection link) {
        this.link = link;
        maxPayload = link.maxPayload();
    }

    boolean trySend(long word, long second, Data data, long offset, int length, boolean more) {
        int carried = putResults.isEmpty() ? Math.min(acks, PortalsFrame.MAX_ACKS) : 0;
        if (!link.trySend(PortalsFrame.withAcks(word, carried), second, data, offset, length, more)) {
            return false;
        }
        acks -= carried;
        ackBytes = 0;
        turnsWaited = 0;
        return true;
    }

    /** Queues the answer to a put that has ended. */
    void answer(IncomingOperation put) {
        if (put.isAccepted() && put.length == put.requestedLength) {
            acks++;
            ackBytes += put.length;
        } else {
            putResults.addLast(
                    new PutResult(PortalsFrame.word(PortalsFrame.PUT_RESULT, put.failureCode(), acks), put.length));
            acks = 0;
        }
    }

    boolean owesAnswers() {
        return acks > 0 || !putResults.isEmpty();
    }

    /** Sends the answers that are due, or all that it can, and returns the number of frames. */
    int sendAnswers(boolean all) {
        int frames = 0;
        for (PutResult next = putResults.peekFirst(); next != null; next = putResults.peekFirst()) {
            if (!link.trySend(next.word(), next.length(), Data.EMPTY, 0, 0, putResults.size() > 1)) {
                return frames;
            }
            putResults.removeFirst();
            frames++;
        }
        boolean due = all || acks >= ACK_EVERY_PUTS || ackBytes >= ACK_EVERY_BYTES || ++turnsWaited > PATIENCE;
        while (due && acks > 0 && trySend(PortalsFrame.ACKS, 0, Data.EMPTY, 0, 0, false)) {
            frames++;
        }
        return frames;
    }
}
