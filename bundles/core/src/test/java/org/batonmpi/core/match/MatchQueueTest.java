package org.batonmpi.core.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.batonmpi.spi.device.Device;
import org.junit.jupiter.api.Test;

/** The hashed queues against a search of a plain list. Entries are used again, as the engine's pools use them. */
class MatchQueueTest {
    private static final class Item extends Entry<Item> {}

    private final List<Item> model = new ArrayList<>();
    private final Queue<Item> spare = new ArrayDeque<>();
    private SplittableRandom random;
    private int variety;

    @Test
    void aMessageTakesTheOldestReceiveThatMatches() {
        check(PostedQueue::new, true, queue -> {
            Item message = describe(new Item(), false);
            Item taken = queue.take(message.envelope, message.source);
            assertSame(oldest(receive -> matches(receive, message)), taken);
            if (taken != null) {
                forget(taken);
            }
        });
    }

    @Test
    void aReceiveFindsTheOldestMessageThatMatches() {
        check(UnexpectedQueue::new, false, queue -> {
            Item receive = describe(new Item(), true);
            Item found = queue.find(receive.envelope, receive.source);
            assertSame(oldest(message -> matches(receive, message)), found);
            if (found != null && random.nextBoolean()) {
                queue.remove(found);
                forget(found);
            }
        });
    }

    private <Q extends MatchQueue<Item>> void check(Supplier<Q> queues, boolean wildcards, Consumer<Q> search) {
        for (int seed = 0; seed < 300; seed++) {
            random = new SplittableRandom(seed);
            variety = 1 << seed % 6;
            model.clear();
            Q queue = queues.get();
            try {
                for (int step = 0; step < 1000; step++) {
                    int choice = random.nextInt(10);
                    if (choice < 2 + seed % 5) {
                        model.add(describe(spare.isEmpty() ? new Item() : spare.remove(), wildcards));
                        queue.add(model.getLast());
                    } else if (choice < 9) {
                        search.accept(queue);
                    } else if (!model.isEmpty()) {
                        Item cancelled = model.get(random.nextInt(model.size()));
                        queue.remove(cancelled);
                        forget(cancelled);
                    }
                    assertEquals(model.size(), queue.size());
                }
                List<Item> left = new ArrayList<>();
                queue.select(Item::isQueued, Integer.MAX_VALUE, left);
                assertEquals(model, left);
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    private Item describe(Item item, boolean wildcards) {
        item.envelope = Envelope.of(random.nextInt(2), value(wildcards));
        item.source = value(wildcards);
        return item;
    }

    private int value(boolean wildcards) {
        return wildcards && random.nextInt(5) == 0 ? Device.ANY : random.nextInt(variety);
    }

    private Item oldest(Predicate<Item> test) {
        return model.stream().filter(test).findFirst().orElse(null);
    }

    private void forget(Item item) {
        assertFalse(item.isQueued());
        model.remove(item);
        spare.add(item);
    }

    private static boolean matches(Item receive, Item message) {
        int tag = Envelope.tag(receive.envelope);
        return Envelope.context(receive.envelope) == Envelope.context(message.envelope)
                && (tag == Device.ANY || tag == Envelope.tag(message.envelope))
                && (receive.source == Device.ANY || receive.source == message.source);
    }
}
