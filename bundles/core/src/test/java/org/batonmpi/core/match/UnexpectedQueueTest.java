package org.batonmpi.core.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.junit.jupiter.api.Test;

/** The table and its indices against a search of a plain list, while the queue grows, empties and is compacted. */
class UnexpectedQueueTest {
    private record Item(long envelope, int source, long id, long length) {}

    private Selectors random;
    private UnexpectedQueue<Item> queue;
    private final List<Item> model = new ArrayList<>();
    private final List<Item> unvisited = new ArrayList<>();

    @Test
    void aReceiveFindsTheOldestMessageThatMatches() {
        for (int seed = 0; seed < 200; seed++) {
            random = new Selectors(seed);
            queue = new UnexpectedQueue<>();
            model.clear();
            unvisited.clear();
            try {
                for (int step = 0; step < 3000; step++) {
                    step(step, step / 500 % 2 == 0 ? 3 + seed % 5 : 1);
                }
                List<Item> left = new ArrayList<>();
                for (int row = queue.next(-1); row >= 0; row = queue.next(row)) {
                    left.add(itemAt(row));
                }
                assertEquals(model, left);
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    private void step(int step, int additionsInTen) {
        int choice = random.below(10);
        if (choice < additionsInTen) {
            Item item = new Item(random.envelope(false), random.value(false), step / 3, step);
            queue.add(item.envelope(), Packet.label(item.source(), 0), item.id(), item.length(), item);
            model.add(item);
            unvisited.add(item);
        } else if (choice < 8) {
            long envelope = random.envelope(true);
            int source = random.value(true);
            expect(
                    queue.find(envelope, source),
                    item -> Selectors.match(envelope, source, item.envelope(), item.source()));
        } else if (choice == 8) {
            long id = random.below(step / 3 + 1);
            expect(
                    queue.findById(id, row -> queue.length(row) % 2 == 0),
                    item -> item.id() == id && item.length() % 2 == 0);
        } else {
            assertSame(unvisited.isEmpty() ? null : unvisited.removeFirst(), itemAt(queue.nextUnvisited()));
        }
        assertEquals(model.size(), queue.size());
    }

    private void expect(int row, Predicate<Item> wanted) {
        Item found = itemAt(row);
        assertSame(model.stream().filter(wanted).findFirst().orElse(null), found);
        if (found != null && random.below(4) != 0) {
            queue.remove(row);
            model.remove(found);
            unvisited.remove(found);
        }
    }

    private Item itemAt(int row) {
        if (row < 0) {
            return null;
        }
        Item described =
                new Item(queue.envelope(row), Packet.source(queue.header(row)), queue.id(row), queue.length(row));
        assertEquals(described, queue.holder(row));
        return queue.holder(row);
    }

    @Test
    void aLargeQueueIsEmptiedFromItsEndAndUsedAgain() {
        UnexpectedQueue<String> large = new UnexpectedQueue<>();
        for (int count : new int[] {300_000, 20, 50_000}) {
            for (int tag = 0; tag < count; tag++) {
                large.add(Envelope.of(0, tag), Packet.label(1, 0), tag, 0, "sender");
            }
            for (int tag = count - 1; tag >= 0; tag--) {
                int row = large.find(Envelope.of(0, tag), 1);
                assertEquals(tag, large.id(row));
                large.remove(row);
            }
            assertTrue(large.isEmpty());
        }
    }
}
