package org.batonmpi.netmod.portals4;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.batonmpi.netmod.portals4.rportals.RPortals;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.spi.netmod.Receiver;
import org.junit.jupiter.api.Test;

class PutLayoutTest {
    private final SplittableRandom random = new SplittableRandom(3);

    @Test
    void everyFieldSurvivesItsLayout() {
        for (int i = 0; i < 10_000; i++) {
            long envelope = random.nextLong();
            int connection = random.nextInt(1 << RPortals.NUMBER_BITS);
            int count = random.nextInt();
            long bits = PutLayout.packetBits(envelope);
            long offset = PutLayout.packetOffset(connection, count, envelope);
            assertTrue(PutLayout.isPacket(bits));
            assertEquals(0, offset >>> 48);
            assertEquals(envelope, PutLayout.envelope(bits, offset));
            assertEquals(connection, PutLayout.packetConnection(offset));
            assertEquals(count & PutLayout.SEQUENCE_MASK, PutLayout.sequence(offset));

            long notice = PutLayout.noticeBits(PutLayout.EXPOSED, connection, count);
            assertEquals(PutLayout.EXPOSED, PutLayout.kind(notice));
            assertEquals(connection, PutLayout.noticeConnection(notice));
            assertEquals(count, PutLayout.key(notice));
        }
    }

    @Test
    void aCardIsReadWholeOrNotAtAll() {
        byte[] bytes = new PortalsCard("software", new int[] {0, 2, 300}, new int[] {1, 3, 5}, new byte[0]).encode();
        assertArrayEquals(bytes, PortalsCard.decode(bytes).encode());
        assertEquals(300, PortalsCard.decode(bytes).portals()[PutLayout.CONTROL]);
        for (int length = 0; length < bytes.length; length++) {
            assertNull(PortalsCard.decode(Arrays.copyOf(bytes, length)));
        }
        bytes[0]++;
        assertNull(PortalsCard.decode(bytes));
    }

    @Test
    void packetsAreDeliveredInOrderWhateverTheOrderOfTheirEvents() {
        PacketReceiver receiver = new PacketReceiver();
        List<Long> delivered = new ArrayList<>();
        receiver.start(new Receiver() {
            @Override
            public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
                return delivered.add(header);
            }

            @Override
            public void onPayload(long transfer) {
                throw new AssertionError("no payload was asked for");
            }

            @Override
            public void onBroken(String reason) {
                throw new AssertionError(reason);
            }
        });
        List<Long> sent = new ArrayList<>();
        while (sent.size() < 3 * PutLayout.SEQUENCE_MASK) {
            List<PortalsEvent> events = new ArrayList<>();
            for (int i = random.nextInt(PutLayout.WINDOW); i >= 0; i--) {
                PortalsEvent put = new PortalsEvent();
                put.headerData = sent.size();
                put.remoteOffset = PutLayout.packetOffset(0, sent.size(), 0);
                sent.add(put.headerData);
                events.add(put);
            }
            Collections.shuffle(events, random);
            events.forEach(put -> assertTrue(receiver.onPut(put, MemorySegment.NULL)));
        }
        assertEquals(sent, delivered);

        PortalsEvent repeated = new PortalsEvent();
        repeated.remoteOffset = PutLayout.packetOffset(0, sent.size() - 1, 0);
        assertFalse(receiver.onPut(repeated, MemorySegment.NULL));
    }
}
