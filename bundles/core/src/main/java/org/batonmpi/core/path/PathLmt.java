package org.batonmpi.core.path;

import org.batonmpi.core.wire.ControlQueue;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Lmt;

/** A path's {@link Lmt}. What it throws breaks the path, and calls that come inside a poll wait for it to return. */
public final class PathLmt {
    private final Path path;
    private final Lmt lmt;

    /** The calls that wait, as a cookie (none for a release) and a transfer id. */
    private final ControlQueue calls = new ControlQueue();

    private long transferIds;

    PathLmt(Path path, Lmt lmt) {
        this.path = path;
        this.lmt = lmt;
    }

    /** See {@link Lmt#thresholdBytes}. */
    public long thresholdBytes() {
        return lmt.thresholdBytes();
    }

    /** See {@link Lmt#needsNativeMemory}. */
    public boolean needsNativeMemory() {
        return lmt.needsNativeMemory();
    }

    /** Returns an id for a transfer to this side. */
    public long newTransferId() {
        return transferIds++;
    }

    /** See {@link Lmt#receive}. The cookie means nothing if the path has broken. */
    public long receive(long transfer, Data data, long offset, long length) {
        try {
            return lmt.receive(transfer, data, offset, length);
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            path.onThrownWhileSending(e);
            return Lmt.NO_COOKIE;
        }
    }

    /** See {@link Lmt#send}. */
    public long send(long transfer, long cookie, Data data, long offset, long length) {
        try {
            return lmt.send(transfer, cookie, data, offset, length);
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            path.onThrownWhileSending(e);
            return Lmt.NO_COOKIE;
        }
    }

    /** Queues a call of {@link Lmt#fetch}. */
    public void fetchLater(long transfer, long cookie) {
        Packet.require(cookie != Lmt.NO_COOKIE, "COOKIE has no cookie");
        calls.add(cookie, transfer);
        path.peer().schedule();
    }

    /** Queues a call of {@link Lmt#release}. */
    public void releaseLater(long transfer) {
        calls.add(Lmt.NO_COOKIE, transfer);
        path.peer().schedule();
    }

    void flush() {
        try {
            for (; !calls.isEmpty() && !path.isBroken(); calls.removeFirst()) {
                if (calls.header() == Lmt.NO_COOKIE) {
                    lmt.release(calls.envelope());
                } else {
                    lmt.fetch(calls.envelope(), calls.header());
                }
            }
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            path.onThrownWhileSending(e);
        }
    }
}
