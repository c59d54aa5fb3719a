package org.batonmpi.testkit;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.batonmpi.spi.netmod.PacketSink;
import org.jspecify.annotations.Nullable;

/** A packet, as sent or as received. Equal packets have the same words and the same bytes. */
public record Packet(long header, long envelope, byte[] payload) {
    /** Makes a packet whose two words, all 64 bits of each, and payload follow from its number. */
    public static Packet numbered(long number, int length) {
        SplittableRandom random = new SplittableRandom(number);
        byte[] payload = new byte[length];
        random.nextBytes(payload);
        return new Packet(random.nextLong(), random.nextLong(), payload);
    }

    /** Copies what a {@link PacketSink} was given. */
    public static Packet copyOf(long header, long envelope, MemorySegment payload, long offset, int length) {
        byte[] bytes =
                length == 0 ? new byte[0] : payload.asSlice(offset, length).toArray(ValueLayout.JAVA_BYTE);
        return new Packet(header, envelope, bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Packet packet
                && header == packet.header
                && envelope == packet.envelope
                && Arrays.equals(payload, packet.payload);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(header);
    }

    @Override
    public String toString() {
        return "packet %016x %016x of %d bytes that hash to %08x"
                .formatted(header, envelope, payload.length, Arrays.hashCode(payload));
    }
}
