package org.batonmpi.core.stream;

import org.batonmpi.core.path.Path;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.jit.DontInline;

/**
 * The stream from one peer: how much of it has arrived, and the credit that the peer has earned. Credit is given back
 * as messages arrive, except for those that have to be queued while the receiver is over its budget.
 */
public final class InStream {
    private static final int REPORT_BYTES = Credit.WINDOW_BYTES / 4;

    private final PeerState peer;
    private long position;
    private long granted = Credit.WINDOW_BYTES;
    private long withheld;
    private long unreported;

    public InStream(PeerState peer) {
        this.peer = peer;
    }

    /** Returns the position up to which the stream has arrived. */
    public long position() {
        return position;
    }

    /** Counts a stream packet. */
    public void onPacket(long header, int length) {
        position += Packet.weight(header, length);
        unreported += Credit.costOf(length);
        if (unreported >= REPORT_BYTES) {
            peer.schedule();
        }
    }

    /** Gives back the credit of an eager message. */
    public void grant(long length) {
        granted += Credit.costOf(length);
    }

    /** Keeps back the credit of the last message, and tells whether none was kept back before. */
    public boolean withhold(long length) {
        withheld += Credit.costOf(length);
        return withheld == Credit.costOf(length);
    }

    /** Gives back what was kept back. */
    public void releaseWithheld() {
        withheld = 0;
        demandReport();
    }

    public void demandReport() {
        unreported = REPORT_BYTES;
        peer.schedule();
    }

    /** Reports on the open path, if it is time to. Only a report on that path is sure to be repeated if it is lost. */
    public void reportIfDue(Path open) {
        if (unreported >= REPORT_BYTES) {
            unreported = 0;
            report(open, false);
        }
    }

    /** Tells the peer what has arrived and how much more it may send, and perhaps asks for the same in return. */
    @DontInline
    public void report(Path path, boolean wantsAnswer) {
        path.heartbeat().onBeat();
        path.send(
                Packet.STATUS, wantsAnswer ? 1 : 0, position, path.newPayload().add(granted - withheld));
    }
}
