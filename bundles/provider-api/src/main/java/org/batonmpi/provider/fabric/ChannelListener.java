package org.batonmpi.provider.fabric;

import java.lang.foreign.MemorySegment;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Receiver;
import org.osgi.annotation.versioning.ConsumerType;

/** A netmod's end of a channel. It is called only from {@link Fabric#poll}, and does not throw. */
@ConsumerType
public interface ChannelListener {
    /** Takes a message, as {@link PacketSink#onPacket} does. It must not call the channel. */
    boolean onMessage(long header, long envelope, MemorySegment payload, long offset, int length);

    /** Takes a message that has landed in a lent receive, as {@link Receiver#onMatched} does. */
    default void onMatched(int loan, long header, long envelope, int length) {
        throw new IllegalStateException("no receive was lent");
    }

    /** Reports the end of a tagged send or receive, and how many bytes it moved. It may start others. */
    void onCompletion(long context, CompletionStatus status, long length);

    /** Reports, once and after the messages that did arrive, that the channel has failed. */
    void onBroken(String reason);
}
