package org.batonmpi.core.engine;

import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.netmod.Retention;

/**
 * The stream to one peer. It holds the packets that the peer may lack, unless the path retains them itself, and replays
 * them on the next path.
 */
final class OutStream {
    private final PacketLog log = new PacketLog();
    /** The position after the last packet accepted. */
    private long end;
    /** The position of the log's oldest record. */
    private long logStart;
    /** The position after the last byte given to the current path; behind {@link #end} while there is a backlog. */
    private long transmitted;
    /** The record that {@link #transmitted} lies in, and that record's position, while there is a backlog. */
    private int cursor;

    private long cursorStart;
    long retransmissions;

    boolean hasBacklog() {
        return transmitted != end;
    }

    /**
     * Accepts a packet, unless the path has no room. There must be no backlog; there may be one afterwards.
     *
     * @throws DataException with nothing accepted
     */
    boolean offer(Path path, long header, long envelope, Data data, long offset, int length, boolean more) {
        if (path.lossy) {
            keepAndSend(path, header, envelope, data, offset, length, more);
            return true;
        }
        if (!path.trySend(header, envelope, data, offset, length, more)) {
            return false;
        }
        end += Packet.weight(header, length);
        transmitted = end;
        return true;
    }

    private void keepAndSend(Path path, long header, long envelope, Data data, long offset, int length, boolean more) {
        int record = log.end();
        log.add(header, envelope, data, offset, length);
        if (record == 0) {
            logStart = end;
        }
        cursor = record;
        cursorStart = end;
        end += Packet.weight(header, length);
        if (path.trySend(header, envelope, log.data(), log.payload(record), length, more)) {
            transmitted = end;
        } else {
            path.vc.block();
        }
    }

    /** Sends the backlog, in pieces that suit the path, and tells whether it is gone. */
    boolean drain(Path path) {
        while (hasBacklog()) {
            long header = log.header(cursor);
            int length = log.length(cursor);
            long recordEnd = cursorStart + Packet.weight(header, length);
            int done = transmitted == cursorStart ? 0 : length - (int) (recordEnd - transmitted);
            long pieceHeader = transmitted == cursorStart ? header : Packet.MORE;
            int piece = Math.min(length - done, path.maxPayload);
            if (!path.trySend(
                    pieceHeader, log.envelope(cursor), log.data(), log.payload(cursor) + done, piece, false)) {
                return false;
            }
            transmitted += Packet.weight(pieceHeader, piece);
            if (transmitted == recordEnd) {
                cursor += log.size(cursor);
                cursorStart = recordEnd;
            }
        }
        if (!path.lossy) {
            log.clear();
        }
        return true;
    }

    /** Forgets what the peer has. */
    void acknowledge(long position) {
        long safe = Math.min(position, transmitted);
        while (!log.isEmpty() && logStart + Packet.weight(log.header(0), log.length(0)) <= safe) {
            logStart += Packet.weight(log.header(0), log.length(0));
            cursor -= log.size(0);
            log.removeFirst();
        }
    }

    /** Goes back to what the peer has, for a new path. Returns false if packets that it lacks are lost. */
    boolean rewind(long position) {
        if (position > transmitted || position < (log.isEmpty() ? end : logStart)) {
            return false;
        }
        acknowledge(position);
        long start = logStart;
        for (int record = 0; record < log.end() && start < transmitted; record += log.size(record)) {
            start += Packet.weight(log.header(record), log.length(record));
            retransmissions++;
        }
        transmitted = position;
        cursor = 0;
        cursorStart = logStart;
        return true;
    }

    /** Takes back what the path that carried the stream last still retains, before it closes. */
    void recover(Retention retention) {
        if (!log.isEmpty()) {
            return; // The replay onto that path never finished, so the log has everything.
        }
        logStart = end;
        retention.recover((header, envelope, payload, offset, length) -> {
            if (Packet.isStream(header)) {
                log.add(header, envelope, Data.of(payload), offset, length);
                logStart -= Packet.weight(header, length);
            }
            return true;
        });
    }

    /** Drops what is held. The stream can go on only if the peer turns out to have everything. */
    void forget() {
        log.clear();
        transmitted = end;
    }

    void shrink() {
        log.shrink();
    }
}
