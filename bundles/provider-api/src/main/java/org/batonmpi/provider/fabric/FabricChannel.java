package org.batonmpi.provider.fabric;

import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A connection to one peer. It carries small <em>messages</em>, which are copied and arrive in order, and <em>tagged
 * payloads</em>, which land in the oldest receive that matches. The two kinds are not ordered with each other, and
 * channels to the same peer have nothing in common.
 *
 * <p>Every method is called with the engine's lock held. A {@code try} method returns false when the channel is out of
 * room or broken, and has then done nothing.
 */
@ConsumerType
public interface FabricChannel {
    /** The width of a tag. */
    int TAG_BITS = 32;

    /** Returns what carries it, for users. */
    String provider();

    /** Returns the largest payload of a message: a multiple of 64, and at least 1,024. */
    int maxPayload();

    /** Returns the largest tagged payload, the same on both sides. It is zero if there can be none. */
    long maxTaggedBytes();

    /** Tells whether tagged payloads must be in {@link Data#isStable} memory. */
    boolean needsNativeMemory();

    /** Begins delivery, of what has arrived already too. Called once, before any send. */
    void start(ChannelListener listener);

    /** Gathers two header words and a payload into one message, as {@link Connection#trySend} does. */
    boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more);

    /** Starts sending a payload, which must stay as it is until the listener is given {@code context}. */
    boolean trySendTagged(long tag, Data data, long offset, long length, long context);

    /** Posts a receive for the next payload whose tag agrees with this one outside {@code ignoreBits}. */
    boolean tryReceiveTagged(long tag, long ignoreBits, Data data, long offset, long length, long context);

    /** Tells whether the peer would get every message sent so far if this side closed now. */
    boolean isFlushed();

    /** Returns the capability of giving back sent messages, if there is one. */
    default @Nullable Retention retention() {
        return null;
    }

    /** Returns the capability of matching messages with lent receives, as {@link Connection#offload} does. */
    default @Nullable Offload offload() {
        return null;
    }

    /** Fences: afterwards no listener is called and no {@link Data} is touched. The peer is told. */
    void close();

    /** Releases what the library still holds for a closed channel. */
    default void disconnect() {}
}
