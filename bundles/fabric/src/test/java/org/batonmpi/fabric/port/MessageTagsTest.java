package org.batonmpi.fabric.port;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.netmod.MatchBits;
import org.junit.jupiter.api.Test;

class MessageTagsTest {
    private final SplittableRandom random = new SplittableRandom(3);

    @Test
    void aReceiveThatFitsAcceptsExactlyWhatMpiSays() {
        int accepted = 0;
        for (int trial = 0; trial < 200_000; trial++) {
            int[] message = {random.nextInt(2) * (MessageTags.CHANNELS - 1), near(12), near(13), near(20)};
            int channel = random.nextInt(2) * (MessageTags.CHANNELS - 1);
            int context = near(12);
            int source = random.nextBoolean() ? Device.ANY : near(13);
            int tag = random.nextBoolean() ? Device.ANY : near(20);
            if (MessageTags.fit(context, source, tag)) {
                long header = MatchBits.EAGER | (long) message[2] << 8;
                long bits = MessageTags.ofMessage(message[0], header, (long) message[1] << 32 | message[3]);
                boolean matches = channel == message[0]
                        && context == message[1]
                        && (source == Device.ANY || source == message[2])
                        && (tag == Device.ANY || tag == message[3]);
                assertEquals(
                        matches,
                        ((bits ^ MessageTags.of(channel, context, source, tag)) & ~MessageTags.ignoredBy(source, tag))
                                == 0);
                assertEquals(1, bits / MessageTags.MESSAGE);
                accepted += matches ? 1 : 0;
            }
        }
        assertTrue(accepted > 1000, "only " + accepted + " matched");
    }

    /** Returns zero, or a number at either side of the limit of a field. */
    private int near(int bits) {
        return random.nextInt(4) == 0 ? 0 : (1 << bits) + random.nextInt(-2, 2);
    }
}
