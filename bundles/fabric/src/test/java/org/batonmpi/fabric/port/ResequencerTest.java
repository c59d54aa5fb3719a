package org.batonmpi.fabric.port;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResequencerTest {
    @Test
    void restoresAnyOrderAcrossTheWrapAndDropsStrays() {
        for (int seed = 0; seed < 200; seed++) {
            int first = Integer.MAX_VALUE - seed;
            List<Long> seen = new ArrayList<>();
            Resequencer resequencer = new Resequencer(first) {
                @Override
                void onNext(MemorySegment memory, long offset, int bytes) {
                    seen.add(memory.get(MessageLayout.LONG, offset + MessageLayout.HEADER));
                }
            };
            List<Long> numbers = IntStream.range(0, 300).mapToObj(i -> (long) i).toList();
            List<Long> arrivals = new ArrayList<>(numbers);
            arrivals.addAll(List.of(-1L, 1L << 30));
            Collections.shuffle(arrivals, new Random(seed));
            // The library reuses its buffer.
            MemorySegment buffer = MemorySegment.ofArray(new byte[3 + MessageLayout.PAYLOAD]);
            for (long number : arrivals) {
                buffer.set(MessageLayout.INT, 3 + MessageLayout.SEQUENCE, first + (int) number);
                buffer.set(MessageLayout.LONG, 3 + MessageLayout.HEADER, number);
                resequencer.offer(buffer, 3, MessageLayout.PAYLOAD);
            }
            assertEquals(numbers, seen, "seed " + seed);
        }
    }
}
