package org.batonmpi.core.lmt;

import java.lang.foreign.MemorySegment;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.core.wire.Words;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.DeviceException;
import org.jspecify.annotations.Nullable;

/** The bytes of a message that is arriving, and where they go. */
public abstract class IncomingPayload {
    private Data target = Data.EMPTY;
    private long targetOffset;
    private long wanted;
    private boolean inPlace;
    private @Nullable DeviceException failure;

    long id;
    long received;

    /** The flags of its RTS, and the sender's buffer if they say that it is shared. */
    int flags;

    @Nullable
    RemoteBuffer origin;

    @Nullable
    Transfer transfer;

    /** Starts afresh, with nowhere for the bytes to go. */
    public final void reset(long number) {
        id = number;
        received = 0;
        wanted = 0;
        flags = 0;
    }

    /** Notes what an RTS says of the sender's buffer. Without its words, a shared buffer counts as an ordinary one. */
    public final void setOrigin(int rtsFlags, @Nullable Words words) {
        flags = words == null ? rtsFlags & ~Packet.RTS_SHARED : rtsFlags;
        if (words != null && has(Packet.RTS_SHARED)) {
            origin = origin != null ? origin : new RemoteBuffer();
            origin.read(words, 1);
        }
    }

    /**
     * Says where the first {@code count} bytes go.
     *
     * @param programs whether that is the program's own buffer, which a peer or a netmod may then write to
     */
    public final void setTarget(Data data, long offset, long count, boolean programs) {
        target = data;
        targetOffset = offset;
        wanted = count;
        inPlace = programs;
    }

    /** Lets go of the target and of any failure. */
    public final void release() {
        target = Data.EMPTY;
        failure = null;
    }

    public final long id() {
        return id;
    }

    /** Returns the bytes that have arrived. */
    public final long received() {
        return received;
    }

    public final @Nullable DeviceException failure() {
        return failure;
    }

    /** Fails the message, unless it has failed already. Its bytes are passed over from now on. */
    public final void fail(@Nullable DeviceException reason) {
        if (reason != null && failure == null) {
            failure = reason;
        }
    }

    /** Takes the next bytes. Those that are not wanted are passed over. */
    public final void append(MemorySegment source, long offset, long count) {
        store(received, source, offset, Math.min(count, wanted - received));
        received += count;
    }

    /** Copies bytes to their place in the target. */
    public final void store(long position, MemorySegment source, long offset, long count) {
        try {
            if (failure == null && count > 0) {
                target.copyFrom(targetOffset + position, source, offset, count);
            }
        } catch (DataException e) {
            failure = Payloads.failureOf(e);
        }
    }

    /** Learns that a rendezvous has moved all that is wanted. */
    protected abstract void onTransferred();

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    long wanted() {
        return wanted;
    }

    /** Returns the target if others may write to it. */
    @Nullable
    Data exposable() {
        return inPlace && failure == null ? target : null;
    }

    long targetOffset() {
        return targetOffset;
    }
}
