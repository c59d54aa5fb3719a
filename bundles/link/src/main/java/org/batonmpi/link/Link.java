package org.batonmpi.link;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * A connection over shared-memory rings or a TCP stream, which a {@link LinkSet} makes and polls. Its receiver may send
 * on any link, and close any, from inside its callbacks. The offset of a payload is a multiple of eight.
 */
public abstract sealed class Link implements Connection permits RingLink, StreamLink {
    /** The largest payload that shares a cache line with its header in a ring. */
    public static final int INLINE_BYTES = (RingLayout.SLOT_WORDS - RingLayout.PAYLOAD) * Long.BYTES;

    private static final Receiver NOBODY = new Receiver() {
        @Override
        public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
            return false;
        }

        @Override
        public void onPayload(long transfer) {}

        @Override
        public void onBroken(String reason) {}
    };

    final LinkSet set;
    final SocketChannel socket;
    Receiver receiver = NOBODY;
    /** Why nothing more will be sent or received; null while the link is whole. */
    @Nullable
    String ending;
    /** Whether the set's selector has found the socket readable since it was last read. */
    boolean readable;

    private final Arena arena;
    private @Nullable SelectionKey hostKey;
    private @Nullable SelectionKey setKey;
    private boolean closed;

    Link(LinkSet set, SocketChannel socket, Arena arena) {
        this.set = set;
        this.socket = socket;
        this.arena = arena;
    }

    @Override
    public final void start(Receiver receiver) {
        this.receiver = receiver;
        set.add(this);
        try {
            setKey = set.register(this);
            hostKey = set.host.watch(socket);
        } catch (IOException e) {
            end(e);
        }
        set.host.wake();
    }

    @Override
    public final void close() {
        if (closed) {
            return;
        }
        closed = true;
        boolean whole = ending == null;
        ending = "closed";
        leave();
        release(whole);
        set.host.defer(new Runnable() {
            @Override
            public void run() {
                arena.close();
            }
        });
    }

    /** Lets go of the socket and of the program's buffers. */
    abstract void release(boolean whole);

    final void end(IOException cause) {
        end(cause.getMessage() != null ? cause.getMessage() : cause.toString());
    }

    final void end(String reason) {
        if (ending == null) {
            ending = reason;
        }
    }

    /** Tells the receiver that the link has ended, once all that arrived has been delivered. Counts as work. */
    @DontInline
    final int reportEnd(String reason) {
        Receiver last = receiver;
        leave();
        last.onBroken(reason);
        return 1;
    }

    /** Sets whether the sleeping core also wakes when the socket takes more bytes. */
    final void awaitWritable(boolean wanted) {
        if (hostKey != null && hostKey.isValid()) {
            hostKey.interestOps(wanted ? SelectionKey.OP_READ | SelectionKey.OP_WRITE : SelectionKey.OP_READ);
        }
    }

    private void leave() {
        receiver = NOBODY;
        if (setKey != null) {
            setKey.cancel();
        }
        if (hostKey != null) {
            hostKey.cancel();
            // A descriptor is closed only after every selector has seen its key cancelled.
            set.host.wake();
        }
        set.remove(this);
    }
}
