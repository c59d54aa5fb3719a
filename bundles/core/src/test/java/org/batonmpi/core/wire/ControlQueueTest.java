package org.batonmpi.core.wire;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ControlQueueTest {
    @Test
    void holdsWhatAQueueHolds() {
        Words words = new Words();
        for (int seed = 0; seed < 100; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            ControlQueue queue = new ControlQueue();
            Queue<long[]> model = new ArrayDeque<>();
            for (int step = 0; step < 500; step++) {
                if (random.nextInt(100) < 40 + seed % 20) {
                    long[] packet = random.longs(2 + random.nextInt(6)).toArray();
                    words.clear();
                    Arrays.stream(packet).skip(2).forEach(words::add);
                    queue.add(packet[0], packet[1], words);
                    model.add(packet);
                } else if (!model.isEmpty()) {
                    assertEquals(model.size() == 1, queue.isLast(), "seed " + seed);
                    long[] taken = new long[2 + queue.payload(words).bytes() / Long.BYTES];
                    Arrays.setAll(taken, i -> i == 0 ? queue.header() : i == 1 ? queue.envelope() : words.get(i - 2));
                    assertArrayEquals(model.remove(), taken, "seed " + seed);
                    queue.removeFirst();
                }
                assertEquals(model.isEmpty(), queue.isEmpty(), "seed " + seed);
            }
        }
    }
}
