package org.batonmpi.core.stream;

import java.lang.foreign.MemorySegment;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.wire.ControlQueue;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/**
 * The stream to one peer. It holds the packets that the peer may lack, unless the path retains them itself, and replays
 * them on the next path.
 */
public final class OutStream {
    private final PeerState peer;
    private final InStream reverse;
    private final PacketLog log;

    /** Stream packets that carry no message. They go ahead of the messages that are queued. */
    private final ControlQueue control = new ControlQueue();

    /** The path that the stream is sent on. */
    private @Nullable Path path;

    /** The same, while nothing is queued ahead of a new message. */
    private @Nullable Path clearPath;

    /** The position after the last packet accepted. */
    private long end;

    /** The position of the log's oldest record. */
    private long logStart;

    /** The position after the last byte given to the current path; behind {@link #end} while there is a backlog. */
    private long transmitted;

    /** The record that {@link #transmitted} lies in, and that record's position, while there is a backlog. */
    private int cursor;

    private long cursorStart;
    private long creditLeft = Credit.WINDOW_BYTES;
    private long creditLimit = Credit.WINDOW_BYTES;
    private boolean awaitsStatus;
    private long retransmissions;

    public OutStream(PeerState peer, InStream reverse, ReplayBudget budget) {
        this.peer = peer;
        this.reverse = reverse;
        log = new PacketLog(budget);
    }

    /** Returns the path that the stream is sent on, if there is one. */
    public @Nullable Path path() {
        return path;
    }

    /** Returns that path, if a new message may go straight onto it. */
    public @Nullable Path clearPath() {
        return clearPath;
    }

    /** Makes new messages queue until {@link #setClear}. */
    public void block() {
        clearPath = null;
        peer.schedule();
    }

    /** Notes that everything queued has been sent. */
    public void setClear() {
        clearPath = path;
    }

    /** Tells whether accepted packets wait for a path to take them. */
    public boolean hasBacklog() {
        return transmitted != end;
    }

    /** Tells whether so many control packets wait that no more work should be asked of the peer. */
    public boolean isCongested() {
        return control.isLong();
    }

    /** Tells whether every packet has been given to a path. */
    public boolean isFlushed() {
        return transmitted == end && control.isEmpty();
    }

    public long retransmissions() {
        return retransmissions;
    }

    /** Tells whether the peer has granted the credit for an eager message. */
    public boolean hasCredit(long length) {
        return Credit.costOf(length) <= creditLeft;
    }

    /** Tells whether a message may be sent eagerly: there is credit, and room for its copy if the path needs one. */
    public boolean admits(Path open, long length) {
        return hasCredit(length) && (!open.isLossy() || tryReserve(open, length));
    }

    @DontInline
    private boolean tryReserve(Path open, long length) {
        if (log.tryReserve((int) length, open.maxPayload())) {
            return true;
        }
        requestStatus(open);
        return false;
    }

    public void spendCredit(long length) {
        creditLeft -= Credit.costOf(length);
    }

    /** Queues a stream packet that has no payload. */
    @DontInline
    public void send(int type, int argument, long envelope) {
        if (peer.failure() == null) {
            control.add(Packet.header(type, argument), envelope);
            peer.activate();
            block();
        }
    }

    /**
     * Accepts a packet, unless there is no room. Everything earlier must have been sent; this one may not be.
     *
     * @throws DataException with nothing accepted
     */
    @DontInline
    public boolean offer(Path open, long header, long envelope, Data data, long offset, int length, boolean more) {
        if (open.isLossy()) {
            return keepAndSend(open, header, envelope, data, offset, length, more);
        }
        if (!open.trySend(header, envelope, data, offset, length, more)) {
            return false;
        }
        end += Packet.weight(header, length);
        transmitted = end;
        return true;
    }

    @DontInline
    private boolean keepAndSend(
            Path open, long header, long envelope, Data data, long offset, int length, boolean more) {
        // An empty log takes a packet whatever the budget says, since no acknowledgement could make room.
        if (!log.isEmpty() && !tryReserve(open, length)) {
            return false;
        }
        int record = log.end();
        log.add(header, envelope, data, offset, length);
        if (record == 0) {
            logStart = end;
        }
        cursor = record;
        cursorStart = end;
        end += Packet.weight(header, length);
        if (open.trySend(header, envelope, log.data(), log.payload(record), length, more)) {
            transmitted = end;
        } else {
            block();
        }
        return true;
    }

    /** Sends the backlog and the queued control packets, and tells whether all have gone. */
    @DontInline
    public boolean flush(Path open) {
        while (replay(open)) {
            if (control.isEmpty()) {
                return true;
            }
            if (!offer(open, control.header(), control.envelope(), Data.EMPTY, 0, 0, false)) {
                return false;
            }
            control.removeFirst();
        }
        return false;
    }

    /** Sends the backlog, in pieces that suit the path, and tells whether it is gone. */
    private boolean replay(Path open) {
        while (transmitted != end) {
            long header = log.header(cursor);
            int length = log.length(cursor);
            long recordEnd = cursorStart + Packet.weight(header, length);
            int done = transmitted == cursorStart ? 0 : length - (int) (recordEnd - transmitted);
            long pieceHeader = transmitted == cursorStart ? header : Packet.MORE;
            int piece = Math.min(length - done, open.maxPayload());
            if (!open.trySend(
                    pieceHeader, log.envelope(cursor), log.data(), log.payload(cursor) + done, piece, false)) {
                return false;
            }
            transmitted += Packet.weight(pieceHeader, piece);
            if (transmitted == recordEnd) {
                cursor += log.size(cursor);
                cursorStart = recordEnd;
            }
        }
        if (!open.isLossy()) {
            log.clear();
        }
        return true;
    }

    /** Asks the peer what it has, so that the log can forget it. */
    private void requestStatus(Path open) {
        if (!awaitsStatus && !log.isEmpty()) {
            reverse.report(open, true);
            awaitsStatus = true;
        }
    }

    /** Takes the peer's report of what it has, and of the credit that it has given in all. */
    public void onStatus(long position, long limit) {
        awaitsStatus = false;
        acknowledge(position);
        if (limit > creditLimit) {
            creditLeft += limit - creditLimit;
            creditLimit = limit;
        }
    }

    @DontInline
    private void acknowledge(long position) {
        long safe = Math.min(position, transmitted);
        while (!log.isEmpty() && logStart + Packet.weight(log.header(0), log.length(0)) <= safe) {
            logStart += Packet.weight(log.header(0), log.length(0));
            cursor -= log.size(0);
            log.removeFirst();
        }
    }

    /** Goes on over a new path, from what the peer has. Returns false if packets that it lacks are lost. */
    public boolean resume(Path next, long position) {
        if (position > end || position < (log.isEmpty() ? end : logStart)) {
            return false;
        }
        // A netmod that threw may have sent the packet all the same.
        transmitted = Math.max(transmitted, position);
        acknowledge(position);
        long start = logStart;
        for (int record = 0; record < log.end() && start < transmitted; record += log.size(record)) {
            start += Packet.weight(log.header(record), log.length(record));
            retransmissions++;
        }
        transmitted = position;
        cursor = 0;
        cursorStart = logStart;
        awaitsStatus = false;
        path = next;
        block();
        return true;
    }

    /** Stops sending until {@link #resume}. */
    public void pause() {
        path = null;
        clearPath = null;
    }

    /** Takes back what the path that carried the stream last still retains, before it closes. */
    public void recover(Path last) {
        try {
            Retention retention = last.retention();
            // If the log holds anything, the replay onto that path never finished, and the log has everything.
            if (retention != null && log.isEmpty()) {
                logStart = end;
                retention.recover(this::onRecovered);
            }
        } catch (RuntimeException | LinkageError e) {
            forgetSent();
        }
    }

    private boolean onRecovered(long header, long envelope, MemorySegment payload, long offset, int length) {
        if (Packet.isStream(header)) {
            log.add(header, envelope, Data.of(payload), offset, length);
            logStart -= Packet.weight(header, length);
        }
        return true;
    }

    /** The stream can go on afterwards only if the peer turns out to have everything. */
    private void forgetSent() {
        log.clear();
        transmitted = end;
    }

    /** Drops everything, for a peer that has been given up. */
    public void discard() {
        control.clear();
        forgetSent();
        log.release();
    }

    /** Gives back memory that has not been needed for a while, or that other streams are short of. */
    public void maintain() {
        if (log.shrink() && path != null) {
            requestStatus(path);
        }
    }
}
