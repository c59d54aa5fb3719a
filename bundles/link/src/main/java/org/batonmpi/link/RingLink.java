package org.batonmpi.link;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.LongBuffer;
import java.nio.channels.SocketChannel;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Retention;

/**
 * A link through shared memory. Its socket is a doorbell, and tells when the peer has gone.
 *
 * <p>A side that is about to sleep changes its sleep word; the other rings once for each value that it sees. The ringer
 * reads the word without a fence, so it can miss a change made while its own last store was still on its way. The
 * sleeper makes up for that by looking again a moment after each change.
 */
final class RingLink extends Link {
    private static final long SETTLE_NS = 1_000_000;
    private static final long WANTS_ROOM = 1;

    private final LongBuffer ownWords;
    private final LongBuffer otherWords;
    private final RingWriter writer;
    private final RingReader reader;
    private final int maxPayload;
    private long rungSleepWord;
    private long sleepWord;
    private long sleepWordChangedNs;
    private boolean armed;
    private boolean refused;

    /** Whether a packet has come since the last one was sent. */
    private boolean answering;

    RingLink(
            LinkSet set,
            SocketChannel socket,
            Arena arena,
            MemorySegment memory,
            RingLayout layout,
            boolean first,
            BulkCopier copier) {
        super(set, socket, arena);
        long half = layout.halfBytes();
        MemorySegment own = memory.asSlice(first ? 0 : half, half);
        ownWords = RingLayout.words(own);
        MemorySegment other = memory.asSlice(first ? half : 0, half);
        otherWords = RingLayout.words(other);
        maxPayload = layout.maxPayload();
        writer = new RingWriter(layout, own, other, copier);
        reader = new RingReader(layout, own, other, new Runnable() {
            @Override
            public void run() {
                long theirs = RingLayout.acquire(otherWords, RingLayout.SLEEP_WORD);
                if (theirs != rungSleepWord && (theirs & WANTS_ROOM) != 0) {
                    ring(theirs);
                }
            }
        });
    }

    @Override
    public String provider() {
        return "shared memory";
    }

    @Override
    public int maxPayload() {
        return maxPayload;
    }

    @Override
    @DontInline
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        if (ending != null || !writer.tryWrite(header, envelope, data, offset, length)) {
            refused = true;
            return false;
        }
        long theirs = RingLayout.acquire(otherWords, RingLayout.SLEEP_WORD);
        if (theirs != rungSleepWord) {
            ring(theirs);
        }
        if (answering) {
            answering = false;
            if (!more) {
                // Two sides that take turns have time to spare now, and none when the next turn comes.
                writer.claimNext(length);
            }
        }
        return true;
    }

    @Override
    public boolean isFlushed() {
        return true;
    }

    @Override
    public Retention retention() {
        return writer;
    }

    @Override
    public boolean sharesMemory() {
        return true;
    }

    int poll() {
        if (!reader.hasPacket()) {
            return ending == null ? 0 : reportEnd(ending);
        }
        answering = true;
        return reader.poll(receiver);
    }

    /** Returns how long this side may sleep. */
    long arm(long nowNs) {
        if (ending != null || reader.hasPacket()) {
            return 0;
        }
        if (!armed || (refused && (sleepWord & WANTS_ROOM) == 0)) {
            sleepWord = (sleepWord | WANTS_ROOM) + 1 + (refused ? WANTS_ROOM : 0);
            RingLayout.release(ownWords, RingLayout.SLEEP_WORD, sleepWord);
            // The looks below must come after the peer can see the word.
            VarHandle.fullFence();
            sleepWordChangedNs = nowNs;
            armed = true;
        }
        if (refused && writer.findRoom()) {
            refused = false;
            return 0;
        }
        if (reader.hasPacket()) {
            return 0;
        }
        return nowNs - sleepWordChangedNs < SETTLE_NS / 2 ? SETTLE_NS : Long.MAX_VALUE;
    }

    /** Empties the socket, which the selector has found readable. */
    void drainDoorbell() {
        readable = false;
        armed = false;
        try {
            if (socket.read(set.scratch.clear()) < 0) {
                end("the peer closed the connection");
            }
        } catch (IOException e) {
            end(e);
        }
    }

    @Override
    void release(boolean whole) {
        reader.stop();
        set.closeSocket(socket, false);
    }

    @DontInline
    private void ring(long theirs) {
        rungSleepWord = theirs;
        set.bells++;
        try {
            // A socket too full for one byte already holds a bell.
            socket.write(set.scratch.clear().limit(1));
        } catch (IOException e) {
            end(e);
        }
    }
}
