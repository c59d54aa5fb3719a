package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import org.batonmpi.core.match.Entry;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.DeviceException;
import org.jspecify.annotations.Nullable;

/** A message that did not go straight into its receive. Pooled. */
final class Message extends Entry<Message> {
    Vc vc;
    long id;
    int signature;
    long length;
    /** The bytes that have arrived. */
    long received;

    boolean whole;
    /** Whether the sender waits to hear of the match, and no transfer will tell it. */
    boolean synchronous;
    /** Whether nobody will receive it. */
    boolean dropped;

    /** Where the bytes go, if they began to arrive before a receive matched. */
    @Nullable
    MemorySegment buffer;

    @Nullable
    Receive receive;
    /** Set while the payload is announced and has not all arrived. */
    @Nullable
    Transfer transfer;

    @Nullable
    DeviceException failure;

    Message(Vc vc) {
        this.vc = vc;
    }

    /** Returns how many bytes are to be stored. */
    long wanted() {
        return buffer != null ? length : receive == null ? 0 : Math.min(length, receive.capacity);
    }

    /** Takes the next bytes. Those past the receive's capacity, or after its buffer has failed, are passed over. */
    void append(MemorySegment source, long offset, long count) {
        long stored = Math.min(count, wanted() - received);
        if (stored > 0 && buffer != null) {
            MemorySegment.copy(source, offset, buffer, received, stored);
        } else if (stored > 0 && receive != null) {
            store(receive, received, source, offset, stored);
        }
        received += count;
    }

    void store(Receive target, long position, MemorySegment source, long offset, long count) {
        try {
            if (failure == null) {
                target.data.copyFrom(target.offset + position, source, offset, count);
            }
        } catch (DataException e) {
            failure = Failures.ofBuffer(e);
        }
    }
}
