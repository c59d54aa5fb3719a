package org.batonmpi.core.wire;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.netmod.MatchBits;
import org.junit.jupiter.api.Test;

class PacketTest {
    @Test
    void aMessagesHeaderGivesBackItsFieldsAndNetmodsReadItAlike() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 10_000; i++) {
            int source = i == 0 ? Device.MAX_SOURCE : random.nextInt(Device.MAX_SOURCE);
            int size = i == 0 ? Device.BUFFERED_BYTES : random.nextInt(Device.BUFFERED_BYTES);
            int signature = i == 0 ? (1 << Device.SIGNATURE_BITS) - 1 : random.nextInt(1 << Device.SIGNATURE_BITS);
            long header = Packet.messageHeader(Packet.SYNC, Packet.label(source, signature), size);

            assertEquals(
                    List.of(Packet.SYNC, source, size, signature),
                    List.of(Packet.type(header), Packet.source(header), Packet.size(header), Packet.signature(header)));
            assertTrue(MatchBits.isWhole(header, size));
            assertFalse(MatchBits.isWhole(header, size - 1));
        }
    }
}
