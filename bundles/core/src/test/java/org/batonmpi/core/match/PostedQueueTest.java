package org.batonmpi.core.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.spi.device.Device;
import org.junit.jupiter.api.Test;

/** The hashed queue against a search of a plain list. Entries are used again, as the engine's pools use them. */
class PostedQueueTest {
    private static final class Item extends Posted<Item> {}

    @Test
    void aMessageTakesTheOldestReceiveThatMatches() {
        Queue<Item> spare = new ArrayDeque<>();
        for (int seed = 0; seed < 300; seed++) {
            Selectors random = new Selectors(seed);
            PostedQueue<Item> queue = new PostedQueue<>();
            List<Item> model = new ArrayList<>();
            for (int step = 0; step < 1000; step++) {
                int choice = random.below(10);
                Item gone = null;
                if (choice < 2 + seed % 5) {
                    model.add(spare.isEmpty() ? new Item() : spare.remove());
                    model.getLast().select(random.envelope(true), random.value(true));
                    queue.add(model.getLast());
                } else if (choice < 9) {
                    long envelope = random.envelope(false);
                    int source = random.value(false);
                    gone = queue.take(envelope, source);
                    Item oldest = model.stream()
                            .filter(item -> Selectors.match(item.envelope(), item.source(), envelope, source))
                            .findFirst()
                            .orElse(null);
                    assertSame(oldest, gone, "seed " + seed);
                } else if (!model.isEmpty()) {
                    gone = model.get(random.below(model.size()));
                    queue.remove(gone);
                }
                if (gone != null) {
                    assertFalse(gone.isQueued());
                    model.remove(gone);
                    spare.add(gone);
                }
                assertEquals(model.size(), queue.size(), "seed " + seed);
                if (random.below(50) == 0) {
                    List<Item> wildcards = new ArrayList<>();
                    queue.select(1, true, wildcards);
                    Predicate<Item> wanted =
                            item -> Envelope.context(item.envelope()) == 1 && item.source() == Device.ANY;
                    assertEquals(model.stream().filter(wanted).toList(), wildcards, "seed " + seed);
                }
            }
            List<Item> left = new ArrayList<>();
            queue.select(Item::isQueued, Integer.MAX_VALUE, left);
            assertEquals(model, left, "seed " + seed);
        }
    }
}
