package org.batonmpi.netmod.portals4.rportals;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Drives rportals through random interleavings of operations, polls, late events, new peers and dead ones. */
class RPortalsPropertyTest {
    private static final int SEEDS = Integer.getInteger("test.seeds", 150);

    private long retransmissions;
    private long overlaps;
    private long deathsInAPause;
    private long joinsInAPause;

    @Test
    void everyOperationArrivesAndEndsOnceAndInOrder() {
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                run(new SplittableRandom(seed));
            } catch (AssertionError | RuntimeException | IOException e) {
                throw new AssertionError("seed " + seed + ": " + e, e);
            }
        }
        assertTrue(retransmissions > 1000, "operations were retransmitted");
        assertTrue(overlaps > 100, "pauses of different portals overlapped");
        assertTrue(deathsInAPause > 10, "peers died during a pause");
        assertTrue(joinsInAPause > 10, "peers joined during a pause");
    }

    private void run(SplittableRandom random) throws IOException {
        Map<String, MemoryLinks.Link> wires = new HashMap<>();
        List<Node> nodes = new ArrayList<>();
        for (int i = 2 + random.nextInt(3); i > 0; i--) {
            nodes.add(new Node(random, wires));
        }
        for (int step = 0; step < 1500; step++) {
            Node node = nodes.get(random.nextInt(nodes.size()));
            int paused = (int) node.counter("portals.paused");
            overlaps += paused > 1 ? 1 : 0;
            int choice = random.nextInt(200);
            if (node.sides.isEmpty() || choice == 0) {
                node.connect(nodes.get(random.nextInt(nodes.size())), "wire " + step);
                joinsInAPause += paused;
                continue;
            }
            Node.Side side = node.sides.get(random.nextInt(node.sides.size()));
            if (choice == 1) {
                side.close();
                deathsInAPause += paused;
            } else if (choice < 30) {
                side.open();
                for (int count = random.nextInt(20); count > 0; count--) {
                    side.submit(random.nextInt(Node.RELIABLE_PORTALS));
                }
            } else {
                node.poll();
            }
        }
        settle(nodes);
    }

    private void settle(List<Node> nodes) {
        List<Node.Side> sides =
                nodes.stream().flatMap(node -> node.sides.stream()).toList();
        sides.forEach(Node.Side::open);
        for (int polls = 0; !sides.stream().allMatch(Node.Side::isSettled); polls++) {
            assertTrue(polls < 500_000, "rportals has stalled");
            nodes.forEach(Node::poll);
        }
        for (Node node : nodes) {
            retransmissions += node.counter("retransmissions");
            assertEquals(0, node.counter("events.unexpected"));
        }
    }
}
